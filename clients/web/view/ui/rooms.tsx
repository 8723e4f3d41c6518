import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Game } from "../../control/game.ts";
import { type Bookmark, firstPage, type RoomListing, type RoomPage } from "../../data/directory.ts";
import type { Session } from "../../data/session.ts";
import { explain, words } from "../../data/words.ts";
import { useAttempt } from "./forms.tsx";
import { NewRoomButton, useOwnRooms } from "./hosting.tsx";
import { Icon, IconButton } from "./icon.tsx";
import { PlacesElsewhere, RoomGuide } from "./room_guide.tsx";
import { useEvery } from "./use_every.ts";

const pageSize = 20;
const refreshMs = 3000;

export function Rooms({ game }: { game: Game }) {
  const { session } = game;
  const { attempt, alert } = useAttempt();
  const { page: read, problem, turnTo } = useRoomPage(session);
  const owned = useOwnRooms(game);
  // The two lists show together, or the later would move the earlier under a finger.
  const [page, ownRooms] = owned && (read || problem) ? [read, owned] : [undefined, []];
  const list = useRef<HTMLUListElement>(null);
  // The button that was pressed may be gone from the new page, so the list takes the focus.
  const leafTo = (bookmark?: Bookmark) => {
    if (bookmark) turnTo(bookmark);
    list.current?.focus({ preventScroll: true });
    list.current?.closest("dialog")?.scrollTo(0, 0);
  };
  const go = (id: string) =>
    id === session.roomId.value ? game.open(undefined) : attempt(() => game.visit(id));
  const walk = ({ id, name }: RoomListing) =>
    attempt(() => game.setOut((journeys) => journeys.toRoom(id, name)));
  return (
    <>
      <RoomGuide game={game} />
      <NewRoomButton game={game} />
      {ownRooms.length > 0 && (
        <>
          <h3>{words.myRooms}</h3>
          <ul class="stack" aria-label={words.myRooms}>
            {ownRooms.map((room) => (
              <li key={room.id}>
                <RoomButton room={room} here={room.id === session.roomId.value} go={go} />
              </li>
            ))}
          </ul>
          <h3>{words.allRooms}</h3>
        </>
      )}
      {page?.isWorthSearching && (
        <input
          type="search"
          dir="auto"
          aria-label={words.findRoom}
          placeholder={words.findRoom}
          onInput={({ currentTarget }) => turnTo({ search: currentTarget.value })}
        />
      )}
      {alert}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <ul ref={list} class="stack rooms" tabIndex={-1}>
        {page?.rooms.map((room) => (
          <li key={room.id} class="room-row">
            <RoomButton room={room} here={room.id === session.roomId.value} go={go} />
            {room.id !== session.roomId.value && <WaysThere game={game} room={room} walk={walk} />}
          </li>
        ))}
      </ul>
      {page?.rooms.length === 0 && <output class="muted">{words.noRoomFound}</output>}
      {(page?.previous || page?.next) && (
        <div class="pager">
          <button type="button" disabled={!page.previous} onClick={() => leafTo(page.previous)}>
            {words.previousPage}
          </button>
          <button type="button" disabled={!page.next} onClick={() => leafTo(page.next)}>
            {words.nextPage}
          </button>
        </div>
      )}
    </>
  );
}

export function RoomButton(props: { room: RoomListing; here: boolean; go(id: string): void }) {
  const { room, here, go } = props;
  const closed = words.access[room.access as keyof typeof words.access];
  const notes = [words.headCount(room.players), here && words.youAreHere, closed];
  return (
    <button type="button" class="room" aria-current={here} onClick={() => go(room.id)}>
      <span class="who">
        <bdi>{room.name}</bdi>
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </span>
      {!here && <Icon name={closed ? "lock" : "next"} />}
    </button>
  );
}

function WaysThere(props: { game: Game; room: RoomListing; walk(room: RoomListing): void }) {
  const { game, room, walk } = props;
  const unfolded = useSignal(false);
  const toggle = () => {
    unfolded.value = !unfolded.value;
  };
  return (
    <>
      <IconButton icon="walk" label={words.walkToRoom(room.name)} onClick={() => walk(room)} />
      <IconButton
        icon="list"
        label={words.placesIn(room.name)}
        aria-expanded={unfolded.value}
        onClick={toggle}
      />
      {unfolded.value && <PlacesElsewhere game={game} room={room.id} />}
    </>
  );
}

/** One page of the directory, kept up to date. It stays until another has come. */
function useRoomPage(session: Session) {
  const wanted = useRef(firstPage);
  const shown = useSignal<{ page?: RoomPage; problem?: string }>({});
  async function read(): Promise<void> {
    const bookmark = wanted.current;
    const news = await session.roomPage(bookmark, pageSize).then(
      (page) => ({ page }),
      (error) => ({ page: shown.value.page, problem: explain(error) }),
    );
    if (bookmark === wanted.current) shown.value = news;
  }
  function turnTo(bookmark: Bookmark): void {
    wanted.current = bookmark;
    void read();
  }
  useEvery(refreshMs, read);
  return { ...shown.value, turnTo };
}
