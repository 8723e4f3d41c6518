import { linkTo } from "../control/address.ts";
import { usePolling } from "../control/requests.ts";
import type { Session } from "../control/session.ts";
import { counted, whole } from "../data/formats.ts";
import type { ListedRoom } from "../http.generated.ts";
import { ErrorMessage, Heading } from "./parts.tsx";

export function Rooms({ session: { api } }: { session: Session }) {
  const { value: rooms, error } = usePolling(api.rooms, "", 2000);
  const players = rooms?.reduce((sum, room) => sum + room.players, 0) ?? 0;
  return (
    <>
      <Heading title="Rooms">
        {rooms && (
          <p class="hint">
            {counted(players, "person", "people")} in {counted(rooms.length, "room")}
          </p>
        )}
      </Heading>
      <ErrorMessage text={error} />
      <div class="tiles">
        {rooms?.map((room) => (
          <a key={room.id} class="card stack" href={linkTo("rooms", room.id)}>
            <h2>
              <bdi>{room.name}</bdi>
            </h2>
            <p class="row">
              <code>{room.id}</code> <RoomBadges room={room} />
            </p>
            <p class="hint">
              <b class="figure">{whole(room.players)}</b> of {whole(room.capacity)} places
            </p>
          </a>
        ))}
      </div>
    </>
  );
}

export function RoomBadges({ room }: { room: ListedRoom }) {
  return (
    <>
      <span class={room.access === "open" ? "badge good" : "badge warning"}>{room.access}</span>
      {room.uploaded && <span class="badge">uploaded</span>}
    </>
  );
}
