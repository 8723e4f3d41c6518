import type { Game } from "../../control/game.ts";
import { words } from "../../data/words.ts";
import { useAttempt } from "./forms.tsx";
import { Icon } from "./icon.tsx";
import { useEvery } from "./use_every.ts";

export function Rooms({ game }: { game: Game }) {
  const { session } = game;
  const { attempt, alert } = useAttempt();
  useEvery(3000, () => session.refreshDirectory());
  return (
    <>
      {alert}
      <ul class="stack">
        {session.directory.value.map(({ id, name, players, access }) => {
          const here = id === session.roomId.value;
          const closed = words.access[access as keyof typeof words.access];
          const notes = [words.headCount(players), here && words.youAreHere, closed];
          const go = () => (here ? game.open(undefined) : attempt(() => game.visit(id)));
          return (
            <li key={id}>
              <button type="button" class="room" aria-current={here} onClick={go}>
                <span class="who">
                  <bdi>{name}</bdi>
                  <small>{notes.filter(Boolean).join(" · ")}</small>
                </span>
                {!here && <Icon name={closed ? "lock" : "next"} />}
              </button>
            </li>
          );
        })}
      </ul>
    </>
  );
}
