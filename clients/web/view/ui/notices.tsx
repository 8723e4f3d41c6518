import { useMemo } from "preact/hooks";
import type { Game } from "../../control/game.ts";
import { words } from "../../data/words.ts";
import { IconButton } from "./icon.tsx";

/** All that the game has to tell. A screen reader reads each out as it appears. */
export function Notices({ game }: { game: Game }) {
  const { session, notices, walking, journeys } = game;
  const roomMap = session.roomMap.value;
  const followed = walking.following.value;
  const awaited = walking.awaitedRoom.value;
  const journey = journeys.shown.value;
  const way = journey?.rooms.map((room) => session.roomNames.of(room) ?? "…") ?? [];
  const wait = awaited && words.waitingForSpace(session.roomNames.of(awaited) ?? "…");
  const progress = wait ?? (String(way) !== journey?.name && words.byWayOf(way));
  const arrival = useMemo(
    () => roomMap && words.arrivedIn(session.roomName.peek(), session.headcount.peek()),
    [session, roomMap],
  );
  const hint = matchMedia("(pointer: coarse)").matches ? words.touchHint : words.hint;
  const isNew =
    roomMap && !walking.hasWalked.value && !session.isFrozen.value && !game.building.tool.value;

  return (
    <div class="notices" aria-live="polite">
      <p class="unseen">{arrival}</p>
      {session.status.value === "reconnecting" && (
        <p class="pill waiting warning">{words.reconnecting}</p>
      )}
      {!roomMap && (
        <p class="pill waiting">{session.mapFailed.value ? words.mapFailed : words.loading}</p>
      )}
      {session.isFrozen.value && <p class="pill">{words.frozen}</p>}
      {isNew && <p class="pill">{hint}</p>}
      {followed && (
        <p class="pill">
          <span>
            {words.following(followed.name)}
            {wait && <small class="way">{wait}</small>}
          </span>
          <IconButton
            icon="close"
            label={words.stopFollowing}
            onClick={() => walking.stopPursuing()}
          />
        </p>
      )}
      {journey && (
        <p class="pill">
          <span>
            {words.walkingTo(journey.name)}
            {progress && <small class="way">{progress}</small>}
          </span>
          <IconButton icon="close" label={words.stopWalking} onClick={() => journeys.cancel()} />
        </p>
      )}
      {notices.shown.value.map((notice) =>
        notice.title ? (
          <div key={notice} class="card lasting">
            <strong>{notice.title}</strong>
            <IconButton icon="close" label={words.close} onClick={() => notices.dismiss(notice)} />
            <p dir="auto">{notice.text}</p>
          </div>
        ) : (
          <p key={notice} class="pill">
            {notice.text}
          </p>
        ),
      )}
    </div>
  );
}
