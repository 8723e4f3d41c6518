import { type Bookmark, firstPage, type RoomPage } from "../../data/directory.ts";
import type { ListedRoom } from "../../data/http.generated.ts";
import { linkTo } from "../control/address.ts";
import type { Api } from "../data/api.ts";
import { counted, whole } from "../data/formats.ts";
import type { Reading } from "../data/metrics.ts";
import { ErrorMessage, Heading, RoomName } from "./parts.tsx";
import { useRoomSearch } from "./room_search.tsx";

export function Rooms({ api, reading }: { api: Api; reading?: Reading }) {
  const listed = useRoomSearch(api, 2000, { listed: true });
  const unlisted = useRoomSearch(api, 2000, { listed: false });
  const totals = listed.page && unlisted.page && totalsOf([listed.page, unlisted.page], reading);
  return (
    <>
      <Heading title="Rooms">
        <p class="hint">{totals}</p>
      </Heading>
      <RoomCards api={api} {...listed} />
      {/* There may be thousands of people's own rooms and groups, so they have pages of their own. */}
      {(unlisted.page?.rooms[0] || unlisted.bookmark !== firstPage) && (
        <details>
          <summary>Unlisted and temporary rooms</summary>
          <div class="stack">
            <RoomCards api={api} {...unlisted} />
          </div>
        </details>
      )}
    </>
  );
}

function RoomCards(props: { api: Api } & ReturnType<typeof useRoomSearch>) {
  const { api, page, error, searchBox, turnTo } = props;
  const pageButton = (label: string, bookmark?: Bookmark) => {
    const turn = () => {
      if (bookmark) turnTo(bookmark);
      scrollTo(0, 0);
    };
    return (
      <button type="button" disabled={!bookmark} onClick={turn}>
        {label}
      </button>
    );
  };
  return (
    <>
      {searchBox}
      <ErrorMessage text={error} />
      {page?.rooms.length === 0 && <p class="card empty">No room was found.</p>}
      <div class="tiles">
        {page?.rooms.map((room) => (
          <a key={room.id} class="card stack" href={linkTo("rooms", room.id)}>
            <h2>
              <bdi>{room.name}</bdi>
            </h2>
            <p class="row">
              <code>{room.id}</code> <RoomBadges api={api} room={room} />
            </p>
            <p class="hint">
              <b class="figure">{whole(room.players)}</b> of {whole(room.capacity)} people
            </p>
          </a>
        ))}
      </div>
      {(page?.previous || page?.next) && (
        <div class="row">
          {pageButton("Previous", page.previous)}
          {pageButton("Next", page.next)}
        </div>
      )}
    </>
  );
}

/** Past one page only /metrics can count the rooms. Its count of people is of one node alone. */
function totalsOf(pages: RoomPage[], reading?: Reading): string | undefined {
  if (pages.every((page) => page.isComplete)) {
    const rooms = pages.flatMap((page) => page.rooms);
    const players = rooms.reduce((sum, room) => sum + room.players, 0);
    return `${counted(players, "person", "people")} in ${counted(rooms.length, "room")}`;
  }
  const count = reading?.values.get("plaza_rooms");
  return count === undefined ? undefined : counted(count, "room");
}

export function RoomBadges({ api, room }: { api: Api; room: ListedRoom }) {
  return (
    <>
      <span class={room.access === "open" ? "badge good" : "badge warning"}>{room.access}</span>
      {room.uploaded && !room.temporary && <span class="badge">stored</span>}
      {room.listed === false && <span class="badge">unlisted</span>}
      {room.temporary && <span class="badge warning">temporary</span>}
      {room.home && (
        <span class="badge">
          group of <RoomName api={api} room={room.home} />
        </span>
      )}
      {room.template && <span class="badge role">template</span>}
    </>
  );
}
