import { useSignal } from "@preact/signals";
import type { Game } from "../../control/game.ts";
import type { ListedRoom, Ushered } from "../../data/http.generated.ts";
import { callRoom } from "../../data/room_api.ts";
import { hostWords, reworded } from "../../data/words/host.ts";
import { Field, Form, useAttempt } from "../ui/forms.tsx";
import { RoomButton } from "../ui/rooms.tsx";
import { useEvery } from "../ui/use_every.ts";
import { useTemplateChoice } from "./controls.tsx";

const refreshMs = 3000;
const mostGroups = 100;

/** A moderator splits a room, visits its groups and calls them back: from the room or a group. */
export function Groups({ game }: { game: Game }) {
  const { client, session, notices } = game;
  const home = session.home.value ?? session.roomId.value;
  const groups = useSignal<ListedRoom[]>([]);
  const { attempt, alert } = useAttempt();
  const { chosen, fields } = useTemplateChoice(session, true);

  async function read(): Promise<void> {
    const found = await session.roomsWith({ home }).catch(() => groups.value);
    groups.value = found.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }
  useEvery(refreshMs, read);

  async function split(field: (name: string) => string): Promise<void> {
    const wish = { template: chosen(), groups: Number(field("groups")) };
    const { people } = await callRoom<Ushered>(client, home, "POST", "/split", wish).catch(
      reworded(hostWords.newRoomRefusals),
    );
    notices.show({ text: hostWords.sentToGroups(people) });
    await read();
  }

  async function recall(): Promise<void> {
    const { people } = await callRoom<Ushered>(client, home, "POST", "/recall");
    game.open(undefined);
    notices.show({ text: hostWords.calledBack(people) });
  }

  const visit = (id: string) =>
    id === session.roomId.value ? game.open(undefined) : attempt(() => game.visit(id));
  return (
    <>
      {groups.value.length > 0 && (
        <>
          <button type="button" class="primary" onClick={() => attempt(recall)}>
            {hostWords.recall}
          </button>
          {alert}
          <ul class="stack rooms">
            {groups.value.map((room) => (
              <li key={room.id}>
                <RoomButton room={room} here={room.id === session.roomId.value} go={visit} />
              </li>
            ))}
          </ul>
        </>
      )}
      {!session.home.value && (
        <Form action={hostWords.split} secondary={groups.value.length > 0} submit={split}>
          <p class="muted">{hostWords.splitHelp}</p>
          {fields}
          <Field
            label={hostWords.groupCount}
            name="groups"
            type="number"
            min={1}
            max={mostGroups}
            defaultValue="2"
          />
        </Form>
      )}
    </>
  );
}
