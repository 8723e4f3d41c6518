import { useState } from "preact/hooks";
import type { ServiceToken } from "../../data/http.generated.ts";
import { submitHandler, useAction, usePolling } from "../control/requests.ts";
import type { Api } from "../data/api.ts";
import { ConfirmButton, Dialog, ErrorMessage, Heading, List, When } from "./parts.tsx";

export function Services({ api }: { api: Api }) {
  const services = usePolling(api.services);
  const revoke = async (name: string) => {
    await api.revokeService(name);
    return `The token "${name}" is revoked.`;
  };
  return (
    <>
      <Heading title="Service tokens" />
      <p class="hint">
        A game's back end needs one. It can then build, and move people, in the rooms that the token
        names and in their copies.
      </p>
      <List of={services} empty="There are no service tokens.">
        {({ name, rooms, made }) => (
          <li key={name}>
            <span class="grow">
              <strong>{name}</strong>
              <span class="detail hint">
                for {rooms.map((id) => api.roomNames.of(id) ?? id).join(", ")}, made{" "}
                <When time={made} />
              </span>
            </span>
            <ConfirmButton label="Revoke" work={() => revoke(name)}>
              The back ends that use "{name}" are cut off at once.
            </ConfirmButton>
          </li>
        )}
      </List>
      <NewToken api={api} />
    </>
  );
}

function NewToken({ api }: { api: Api }) {
  const [made, setMade] = useState<ServiceToken>();
  const act = useAction();
  const make = async (fields: FormData, form: HTMLFormElement) => {
    const rooms = String(fields.get("rooms")).match(/[^\s,]+/g) ?? [];
    setMade(await api.addService({ name: String(fields.get("name")).trim(), rooms }));
    form.reset();
    return "The token is made.";
  };
  return (
    <>
      <form
        class="card stack narrow"
        onSubmit={submitHandler((...form) => act.run(() => make(...form)))}
      >
        <label>
          Name
          <input name="name" autocapitalize="off" autocomplete="off" required />
        </label>
        <label>
          Room ids, with commas between
          <input name="rooms" autocapitalize="off" autocomplete="off" required />
        </label>
        <p class="hint">What a game keeps of people belongs to the name, and outlives the token.</p>
        <ErrorMessage text={act.error} />
        <button type="submit" class="primary" disabled={act.busy}>
          Make a token
        </button>
      </form>
      {made && (
        <Dialog title={`The token for ${made.name}`} onClose={() => setMade(undefined)}>
          <label>
            Copy it now. It is shown only this once.
            <textarea
              readOnly
              rows={3}
              value={made.token}
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
        </Dialog>
      )}
    </>
  );
}
