import { useState } from "preact/hooks";
import type { Role } from "../../data/http.generated.ts";
import { mayActOn, roles } from "../../data/roles.ts";
import { confirmMeasure, submitHandler, useAction, usePolling } from "../control/requests.ts";
import type { Session } from "../control/session.ts";
import type { Api } from "../data/api.ts";
import {
  ActionButton,
  ConfirmButton,
  choosePerson,
  Dialog,
  ErrorMessage,
  type PersonRef,
  RoleBadge,
} from "./parts.tsx";
import { Whereabouts } from "./people.tsx";
import { SanctionTerms } from "./sanctions.tsx";

const hour = 3600;
const terms = {
  "10 minutes": hour / 6,
  "1 hour": hour,
  "1 day": 24 * hour,
  "1 week": 7 * 24 * hour,
  "30 days": 30 * 24 * hour,
  "For good": 0,
};

const actions = {
  mute: { label: "Mute", done: "muted" },
  kick: { label: "Kick", done: "kicked out" },
  ban: { label: "Ban", done: "banned" },
};
type Action = keyof typeof actions;

/** Every action closes the dialog, or reading it again would move its buttons under the next tap. */
const close = () => choosePerson(undefined);

export function PersonDialog({ session, person }: { session: Session; person: PersonRef }) {
  const { api } = session;
  const { value, error } = usePolling(() => Promise.all([api.people(person.id), api.sanctions()]));
  const [found, sanctions] = value ?? [];
  const known = found?.find(({ id }) => id === person.id);
  const role = known?.role ?? "visitor";
  const name = known?.name || person.name || person.id;
  const erase = async () => {
    await api.erase(person.id);
    close();
    return `${name} is erased.`;
  };
  const signOutEverywhere = async () => {
    await api.signOutEverywhere(person.id);
    close();
    return `${name} is signed out everywhere.`;
  };

  return (
    <Dialog title={name} onClose={close}>
      <p class="row">
        <code>{person.id}</code> <RoleBadge of={role} />{" "}
        {known && <Whereabouts api={api} person={known} />}
      </p>
      <ErrorMessage text={error} />
      {sanctions
        ?.filter((sanction) => sanction.person === person.id)
        .map((sanction) => (
          <div key={sanction.kind} class="row inset">
            <SanctionTerms api={api} sanction={sanction} onLifted={close} />
          </div>
        ))}
      {value &&
        (mayActOn(session.role, role) ? (
          <MeasureForm api={api} id={person.id} name={name} here={known?.player !== undefined} />
        ) : (
          <p class="hint">You can act only on people whose role is below yours.</p>
        ))}
      {value && session.role === "admin" && (
        <footer class="stack">
          <RoleForm api={api} id={person.id} name={name} held={role} />
          <TagsForm api={api} id={person.id} name={name} held={known?.tags ?? []} />
          <div class="row">
            <ActionButton work={signOutEverywhere}>Sign out everywhere</ActionButton>
            <ConfirmButton label="Erase their data" work={erase}>
              Their name, look, blocks, chat, attendance and the reports about them are deleted, and
              they are removed if they are here. A mute or ban stays, without their name, and so do
              their reports of others.
            </ConfirmButton>
          </div>
        </footer>
      )}
    </Dialog>
  );
}

type FormProps = PersonRef & { api: Api };

function MeasureForm({ api, id, name, here }: FormProps & { here: boolean }) {
  const [action, setAction] = useState<Action>("mute");
  const act = useAction();
  const impose = async (fields: FormData) => {
    const answer = await api.impose(id, {
      action,
      reason: String(fields.get("reason")),
      seconds: Number(fields.get("seconds")) || undefined,
      by_address: fields.has("by_address"),
    });
    close();
    return confirmMeasure(`${name} is ${actions[action].done}.`, answer);
  };
  return (
    <form class="stack" onSubmit={submitHandler((fields) => act.run(() => impose(fields)))}>
      <fieldset class="segments" aria-label="Action">
        {(Object.keys(actions) as Action[]).map((each) => (
          <label key={each} class="button">
            <input
              type="radio"
              name="action"
              checked={each === action}
              disabled={each === "kick" && !here}
              onChange={() => setAction(each)}
            />
            {actions[each].label}
          </label>
        ))}
      </fieldset>
      {action !== "kick" && (
        <label>
          How long
          <select name="seconds">
            {Object.entries(terms).map(([label, seconds]) => (
              <option key={label} value={seconds}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      <label>
        Reason, which they will see
        <input name="reason" maxLength={500} autocomplete="off" dir="auto" />
      </label>
      {action === "ban" && here && (
        <label class="check">
          <input type="checkbox" name="by_address" />
          Also ban guests from their network address
        </label>
      )}
      <ErrorMessage text={act.error} />
      <button type="submit" class="primary" disabled={act.busy}>
        {actions[action].label} <bdi>{name}</bdi>
      </button>
    </form>
  );
}

function RoleForm({ api, id, name, held }: FormProps & { held: Role }) {
  const [role, setRole] = useState(held);
  const act = useAction();
  const grant = async () => {
    await api.grant(id, role);
    close();
    return `${name} was given the role ${role}.`;
  };
  return (
    <form class="row bottom" onSubmit={submitHandler(() => act.run(grant))}>
      <label class="grow">
        Role
        <select value={role} onChange={(event) => setRole(event.currentTarget.value as Role)}>
          {roles.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
      <button type="submit" disabled={act.busy || role === held}>
        Give role
      </button>
      {id.startsWith("member:") && (
        <p class="hint">A higher role from their sign-in still counts.</p>
      )}
      <ErrorMessage text={act.error} />
    </form>
  );
}

function TagsForm({ api, id, name, held }: FormProps & { held: string[] }) {
  const [text, setText] = useState(held.join(", "));
  const act = useAction();
  const save = async () => {
    await api.tag(
      id,
      text.split(/[,，]/).flatMap((tag) => tag.trim() || []),
    );
    close();
    return `The tags of ${name} are saved.`;
  };
  return (
    <form class="row bottom" onSubmit={submitHandler(() => act.run(save))}>
      <label class="grow">
        Tags, with commas between
        <input
          value={text}
          autocapitalize="none"
          dir="auto"
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <button type="submit" disabled={act.busy || text === held.join(", ")}>
        Save tags
      </button>
      <p class="hint">
        They open the places and rooms that require them. A sign-in's own tags count too.
      </p>
      <ErrorMessage text={act.error} />
    </form>
  );
}
