import { useSignal } from "@preact/signals";
import type { Game } from "../../control/game.ts";
import { directoryFor } from "../../data/directory.ts";
import type { Setting, SettingChanges } from "../../data/http.generated.ts";
import { atLeast } from "../../data/roles.ts";
import { callRoom } from "../../data/room_api.ts";
import { hostWords, reworded } from "../../data/words/host.ts";
import { words } from "../../data/words.ts";
import { Field, Form, useAttempt } from "../ui/forms.tsx";
import { useAnswer, Waiting } from "../ui/hosting.tsx";
import { Check, Select } from "./controls.tsx";

/** For the room's owner, and for admins. */
export function OwnRoom({ game }: { game: Game }) {
  const { client } = game;
  const { value, problem } = useAnswer(() =>
    Promise.all([
      callRoom<Setting[]>(client, client.room.id, "GET", "/settings"),
      directoryFor(client.resume).find(client.room.id),
    ]),
  );
  if (!value) return <Waiting problem={problem} />;
  const [settings, listing] = value;
  return (
    <>
      <button type="button" onClick={() => game.open({ kind: "invite" })}>
        {words.invite}
      </button>
      <Settings game={game} stored={new Map(settings.map(({ key, value }) => [key, value]))} />
      <Guests game={game} />
      {listing?.uploaded !== false && <Removal game={game} />}
    </>
  );
}

function Settings({ game, stored }: { game: Game; stored: ReadonlyMap<string, string> }) {
  const { client } = game;
  const access = useSignal(stored.get("room.access") ?? "open");
  const listed = useSignal(stored.get("room.listed"));

  async function save(field: (name: string) => string): Promise<void> {
    const [name, password] = [field("name").trim(), field("password")];
    const changes: SettingChanges = {};
    if (name !== client.room.name) changes["room.name"] = name;
    if (access.value !== stored.get("room.access")) changes["room.access"] = access.value;
    if (password) changes["room.password"] = password;
    if (listed.value !== stored.get("room.listed")) changes["room.listed"] = listed.value ?? null;
    if (Object.keys(changes).length > 0) {
      await callRoom(client, client.room.id, "PATCH", "/settings", changes).catch(reworded({}));
    }
    if (password) game.rememberPassword(password);
    game.open(undefined);
    game.notices.show({ text: words.done });
  }

  const hasPassword = Boolean(stored.get("room.password"));
  return (
    <Form action={words.save} submit={save}>
      <Field
        label={hostWords.roomName}
        name="name"
        defaultValue={client.room.name}
        maxLength={80}
        pattern=".*\S.*"
      />
      <Select
        label={hostWords.whoMayEnter}
        value={access.value}
        options={Object.entries(hostWords.access)}
        change={(value) => {
          access.value = value;
        }}
      />
      {access.value === "password" && (
        <Field
          label={words.password}
          name="password"
          type="password"
          autocomplete="new-password"
          required={!hasPassword}
          placeholder={hasPassword ? hostWords.unchanged : undefined}
        />
      )}
      {listed.value !== undefined && (
        <Check
          label={hostWords.listed}
          checked={listed.value === "true"}
          change={(checked) => {
            listed.value = `${checked}`;
          }}
        />
      )}
    </Form>
  );
}

function Guests({ game: { client, session } }: { game: Game }) {
  const { attempt, alert } = useAttempt();
  const guests = session.people.value.filter(
    ({ id, npc, role = "visitor" }) => id !== client.you && !npc && !atLeast(role, "moderator"),
  );
  if (guests.length === 0) return null;
  return (
    <section>
      <h3>{words.people}</h3>
      <ul class="guests">
        {guests.map(({ id, name }) => (
          <li key={id} class="person">
            <span class="who">
              <bdi>{name}</bdi>
            </span>
            <button
              type="button"
              aria-label={hostWords.kick(name)}
              onClick={() => attempt(() => client.moderate(id, "kick"))}
            >
              {words.actions.kick}
            </button>
          </li>
        ))}
      </ul>
      {alert}
    </section>
  );
}

function Removal({ game }: { game: Game }) {
  const { client } = game;
  const { attempt, alert } = useAttempt();
  const isAsking = useSignal(false);
  async function remove(): Promise<void> {
    await callRoom(client, client.room.id, "DELETE", "").catch(reworded(hostWords.removalRefusals));
    game.open(undefined);
  }
  const ask = () => {
    isAsking.value = true;
  };
  return (
    <>
      {isAsking.value && <p role="alert">{hostWords.removalWarning}</p>}
      {alert}
      <button
        type="button"
        class="danger"
        // The second half of a double click is no answer.
        onClick={({ detail }) => (isAsking.value ? detail < 2 && attempt(remove) : ask())}
      >
        {isAsking.value ? hostWords.removeForGood : hostWords.removeRoom}
      </button>
    </>
  );
}
