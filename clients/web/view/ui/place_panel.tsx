import type { Place } from "@plaza/sdk";
import { useSignal } from "@preact/signals";
import type { Game } from "../../control/game.ts";
import { words } from "../../data/words.ts";
import { Icon, IconButton, iconOf } from "./icon.tsx";
import { LinkedText } from "./linked_text.tsx";
import { Content } from "./place_content.tsx";

const titleOf = ({ name, prompt }: Place) => name || prompt || words.aPlace;

/** A sign of a few lines, which leaves more of a phone's screen to the room. */
const isBrief = ({ text = "", image, embed, audio, link }: Place) =>
  !(image || embed || audio || link) && text.length <= 120 && text.split("\n").length <= 3;

/** The content of a place. It isn't modal: the room and the chat make way for it, and go on. */
export function PlacePanel({ game }: { game: Game }) {
  const { session, using } = game;
  const large = useSignal(false);
  const place = using.open.value;
  if (!place || game.building.tool.value) return null;
  const close = () => {
    using.close();
    game.stage.element.focus();
  };
  const resize = () => {
    large.value = !large.value;
  };
  return (
    <aside
      key={place.id}
      class={`place-panel ${large.value ? "large" : isBrief(place) ? "brief" : ""}`}
      aria-labelledby="place-title"
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <header>
        <h2 id="place-title" dir="auto">
          {titleOf(place)}
        </h2>
        <IconButton
          icon={large.value ? "shrink" : "enlarge"}
          label={large.value ? words.shrink : words.enlarge}
          onClick={resize}
        />
        <IconButton icon="close" label={words.close} onClick={close} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keys. */}
      <div class="place-body stack" tabIndex={0}>
        <Content session={session} place={place} kind="image" />
        {place.text && (
          <p class="place-text" dir="auto">
            <LinkedText text={place.text} />
          </p>
        )}
        {place.trigger !== "enter" && <Content session={session} place={place} kind="audio" />}
        <Content session={session} place={place} kind="embed" />
        <Content session={session} place={place} kind="link" />
      </div>
    </aside>
  );
}

/** What can be used from where we stand. A screen reader tells of it, and of what has opened. */
export function PlaceOffer({ game }: { game: Game }) {
  const [offered, open] = [game.using.offered.value, game.using.open.value];
  if (game.building.tool.value) return null;
  return (
    <div class="place-offer" aria-live="polite">
      {open && <p class="unseen">{words.isOpen(titleOf(open))}</p>}
      {offered && (
        <button
          type="button"
          class="wrapping"
          aria-keyshortcuts="E"
          onClick={() => game.walking.use(offered)}
        >
          <Icon name={iconOf(offered)} />
          <bdi>{offered.prompt || offered.name || words.takeALook}</bdi>
          <span class="keys" aria-hidden="true">
            E
          </span>
        </button>
      )}
    </div>
  );
}

/** The sound of the place that we are in. It plays on where the next place has the same. */
export function Ambience({ game }: { game: Game }) {
  const place = game.using.ambience.value;
  return place ? (
    <Content key={place.audio} session={game.session} place={place} kind="audio" />
  ) : null;
}
