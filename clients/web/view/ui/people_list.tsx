import type { Player } from "@plaza/sdk";
import { useSignal } from "@preact/signals";
import type { Game } from "../../control/game.ts";
import { words } from "../../data/words.ts";
import { PersonRow } from "./person.tsx";

const mostListed = 50;
const searchFrom = 9;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export function PeopleList({ game }: { game: Game }) {
  const search = useSignal("");
  const everyone = game.session.people.value;
  const { sight } = game.client.room;
  const isMe = ({ id }: Player) => Number(id === game.client.you);
  const wanted = search.value.trim().toLowerCase();
  const found = everyone
    .filter(({ name }) => name.toLowerCase().includes(wanted))
    .sort((a, b) => isMe(b) - isMe(a) || byName(a.name, b.name));
  return (
    <>
      {(everyone.length >= searchFrom || search.value) && (
        <input
          type="search"
          aria-label={words.findSomeone}
          placeholder={words.findSomeone}
          onInput={({ currentTarget }) => {
            search.value = currentTarget.value;
          }}
        />
      )}
      <ul>
        {found.slice(0, mostListed).map((player) => (
          <li key={player.id} class="person">
            <PersonRow game={game} player={player} />
          </li>
        ))}
      </ul>
      {found.length > mostListed && <p class="muted">{words.andMore(found.length - mostListed)}</p>}
      {sight && <p class="muted">{words.inSight(sight)}</p>}
      {!sight && everyone.length === 1 && (
        <>
          <p class="muted">{words.alone}</p>
          <button type="button" class="primary" onClick={() => game.open({ kind: "invite" })}>
            {words.invite}
          </button>
        </>
      )}
    </>
  );
}
