import { useState } from "preact/hooks";
import { firstPage } from "../../data/directory.ts";
import { submitHandler, useAction } from "../control/requests.ts";
import type { Api } from "../data/api.ts";
import { counted } from "../data/formats.ts";
import type { ListedRoom } from "../http.generated.ts";
import { ErrorMessage, Heading } from "./parts.tsx";
import { useRoomSearch } from "./room_search.tsx";

export function Announce({ api }: { api: Api }) {
  const { page, error, searchBox, turnTo } = useRoomSearch(api);
  const [audience, setAudience] = useState<ListedRoom>();
  const found = page?.rooms ?? [];
  // The chosen room outlasts a search, or what is meant for it would go to everyone.
  const isMissing = audience && !found.some(({ id }) => id === audience.id);
  const choices = isMissing ? [audience, ...found] : found;
  const act = useAction();
  const send = async (fields: FormData, form: HTMLFormElement) => {
    await api.announce({ text: String(fields.get("text")), room: audience?.id });
    form.reset();
    setAudience(undefined);
    turnTo(firstPage);
    return "The announcement is sent.";
  };
  return (
    <>
      <Heading title="Announce" />
      <form
        class="card stack narrow"
        onSubmit={submitHandler((...form) => act.run(() => send(...form)))}
      >
        {searchBox}
        <label>
          Audience
          <select
            value={audience?.id ?? ""}
            onChange={({ currentTarget }) =>
              setAudience(choices.find(({ id }) => id === currentTarget.value))
            }
          >
            <option value="">Everyone</option>
            {choices.map(({ id, name, players }) => (
              <option key={id} value={id}>
                {name} ({counted(players, "person", "people")})
              </option>
            ))}
          </select>
        </label>
        {page?.next && <p class="hint">Only the first rooms are listed. Search to find others.</p>}
        <label>
          Message
          <textarea name="text" rows={4} maxLength={1000} dir="auto" required />
        </label>
        <p class="hint">Those who are here now see it at once. Those who come later don't.</p>
        <ErrorMessage text={act.error ?? error} />
        <button type="submit" class="primary" disabled={act.busy}>
          Send
        </button>
      </form>
    </>
  );
}
