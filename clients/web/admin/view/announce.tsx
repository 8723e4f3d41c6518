import { submitHandler, useAction, usePolling } from "../control/requests.ts";
import type { Api } from "../data/api.ts";
import { counted } from "../data/formats.ts";
import { ErrorMessage, Heading } from "./parts.tsx";

export function Announce({ api }: { api: Api }) {
  const rooms = usePolling(api.rooms);
  const act = useAction();
  const send = async (fields: FormData, form: HTMLFormElement) => {
    const room = String(fields.get("room")) || undefined;
    await api.announce({ text: String(fields.get("text")), room });
    form.reset();
    return "The announcement is sent.";
  };
  return (
    <>
      <Heading title="Announce" />
      <form
        class="card stack narrow"
        onSubmit={submitHandler((...form) => act.run(() => send(...form)))}
      >
        <label>
          Audience
          <select name="room">
            <option value="">Everyone</option>
            {rooms.value?.map(({ id, name, players }) => (
              <option key={id} value={id}>
                {name} ({counted(players, "person", "people")})
              </option>
            ))}
          </select>
        </label>
        <label>
          Message
          <textarea name="text" rows={4} maxLength={1000} dir="auto" required />
        </label>
        <p class="hint">Those who are here now see it at once. Those who come later don't.</p>
        <ErrorMessage text={act.error ?? rooms.error} />
        <button type="submit" class="primary" disabled={act.busy}>
          Send
        </button>
      </form>
    </>
  );
}
