// What every visitor's page has of making and running rooms. The forms come in host.js.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Game, HostPanel } from "../../control/game.ts";
import type { ListedRoom } from "../../data/http.generated.ts";
import { scriptLoader } from "../../data/load_once.ts";
import { atLeast } from "../../data/roles.ts";
import { explain, words } from "../../data/words.ts";

const loadForms = scriptLoader<typeof import("../host/forms.tsx")>("host.js");

/** The answer for this `key`, or why there is none. Neither while it is on its way. */
export function useAnswer<Value>(ask: () => Promise<Value>, key?: unknown) {
  const answer = useSignal<{ key?: unknown; value?: Value; problem?: string }>({});
  useEffect(() => {
    let isWanted = true;
    const keep = (news: { value?: Value; problem?: string }) => {
      if (isWanted) answer.value = { key, ...news };
    };
    ask().then(
      (value) => keep({ value }),
      (error) => keep({ problem: explain(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return answer.value.key === key ? answer.value : {};
}

export function Waiting({ problem }: { problem?: string }) {
  return problem ? (
    <p class="problem" role="alert">
      {problem}
    </p>
  ) : (
    <p class="muted">{words.oneMoment}</p>
  );
}

export function HostForm({ game, panel }: { game: Game; panel: HostPanel }) {
  const { value: forms, problem } = useAnswer(loadForms);
  if (!forms) return <Waiting problem={problem && words.errors.disconnected} />;
  return <forms.Forms game={game} panel={panel} />;
}

function Opener({ game, kind }: { game: Game; kind: "newRoom" | "ownRoom" | "groups" }) {
  return (
    <button type="button" onClick={() => game.open({ kind })}>
      {words.hostPanels[kind]}
    </button>
  );
}

/** Only for those who have something to copy. */
export function NewRoomButton({ game }: { game: Game }) {
  const { session } = game;
  useEffect(() => void session.lookForTemplates(), []);
  const mayCopy = atLeast(session.role.value, "builder") || session.hasTemplates.value;
  return mayCopy ? <Opener game={game} kind="newRoom" /> : null;
}

/** The menu's part for owners and moderators. */
export function HostButtons({ game }: { game: Game }) {
  const { role, ownsRoom } = game.session;
  return (
    <>
      {(ownsRoom.value || role.value === "admin") && <Opener game={game} kind="ownRoom" />}
      {atLeast(role.value, "moderator") && <Opener game={game} kind="groups" />}
    </>
  );
}

/** Nothing while they are on their way. */
export function useOwnRooms({ session }: Game): ListedRoom[] | undefined {
  return useAnswer(() => session.roomsWith({ yours: true }).catch(() => [])).value;
}

/** Tells someone in a group that they are, and takes them back. */
export function GroupNotice({ game }: { game: Game }) {
  const { session, notices } = game;
  const home = session.home.value;
  if (!home) return null;
  const goHome = () => game.visit(home).catch((error) => notices.show({ text: explain(error) }));
  return (
    <div class="card group">
      <p>{words.inGroup(session.roomNames.of(home) ?? home)}</p>
      <button type="button" onClick={goHome}>
        {words.goHome}
      </button>
    </div>
  );
}
