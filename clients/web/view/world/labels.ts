import type { PlayerId } from "@plaza/sdk";
import type { Camera } from "../../data/camera.ts";
import { clamp, contains, grow, type Point } from "../../data/geometry.ts";
import type { Place } from "../../data/place.ts";
import { gestureSigns } from "../gestures.ts";
import type { Sighting } from "./people.ts";

/** In a crowd more than this can't be read, so only speakers and the nearest get theirs. */
const mostTags = 40;
/** Half the widest speech bubble. */
const bubbleReach = 100;

function element(parent: HTMLElement, className: string): HTMLElement {
  return parent.appendChild(
    Object.assign(document.createElement("div"), { className, dir: "auto" }),
  );
}

function write(target: HTMLElement, text = ""): void {
  if (target.textContent !== text) target.textContent = text;
}

function put(target: HTMLElement, { x, y }: Point): void {
  const snap = (value: number) => Math.round(value * devicePixelRatio) / devicePixelRatio;
  target.style.transform = `translate(${snap(x)}px, ${snap(y)}px)`;
}

/** What floats above one player. An empty part is hidden by the style sheet. */
class Tag {
  readonly root: HTMLElement;
  readonly #bubble: HTMLElement;
  readonly #gesture: HTMLElement;
  readonly #typing: HTMLElement;
  readonly #name: HTMLElement;

  constructor(parent: HTMLElement, mine: boolean) {
    this.root = element(parent, mine ? "tag mine" : "tag");
    this.#bubble = element(this.root, "bubble");
    this.#gesture = element(this.root, "gesture");
    this.#typing = element(this.root, "typing");
    this.#name = element(this.root, "name");
  }

  show({ player, speech, gesture, typingUntil }: Sighting["figure"], at: Point, width: number) {
    write(this.#name, player.name);
    write(this.#bubble, speech?.text);
    write(this.#gesture, gesture && gestureSigns[gesture.kind]);
    write(this.#typing, typingUntil ? "•••" : "");
    this.root.classList.toggle("speaking", Boolean(speech));
    if (speech) {
      this.#bubble.dataset.scope = speech.scope;
      this.#bubble.style.left = `${clamp(at.x, bubbleReach, width - bubbleReach) - at.x}px`;
    }
    put(this.root, at);
  }
}

/** Names, speech and door signs. They are HTML, so every script is shaped well and stays sharp. */
export class Labels {
  readonly #root: HTMLElement;
  readonly #tags = new Map<PlayerId, Tag>();
  readonly #signs: { room: string; at: Point; sign: HTMLElement }[];

  constructor(parent: HTMLElement, { files, projection }: Place) {
    this.#root = element(parent, "labels");
    this.#root.ariaHidden = "true";
    this.#root.dir = "ltr";
    this.#signs = files.scene.doors.flatMap(({ room, tiles }) => {
      if (!room || tiles.length === 0) return [];
      const middle = (axis: 0 | 1) => tiles.reduce((sum, t) => sum + t[axis], 0) / tiles.length;
      const at = projection.toPixels(middle(0), middle(1));
      return [{ room, at, sign: element(this.#root, "door-sign") }];
    });
  }

  showDoors(camera: Camera, nameOf: (room: string) => string): void {
    const reach = grow(camera.view, 60 / camera.zoom);
    for (const { room, at, sign } of this.#signs) {
      write(sign, contains(reach, at) ? nameOf(room) : "");
      if (sign.textContent) put(sign, camera.toScreen(at));
    }
  }

  showPeople(sightings: Sighting[], camera: Camera, me: PlayerId): void {
    const unseen = new Set(this.#tags.keys());
    for (const { figure, head } of this.#mostWanted(sightings, camera, me)) {
      const { id } = figure.player;
      const tag = this.#tags.get(id) ?? new Tag(this.#root, id === me);
      this.#tags.set(id, tag);
      tag.show(figure, camera.toScreen(head), camera.screen.width);
      unseen.delete(id);
    }
    for (const id of unseen) {
      this.#tags.get(id)?.root.remove();
      this.#tags.delete(id);
    }
  }

  destroy(): void {
    this.#root.remove();
  }

  #mostWanted(sightings: Sighting[], { view }: Camera, me: PlayerId): Sighting[] {
    if (sightings.length <= mostTags) return sightings;
    const centre = { x: view.x + view.width / 2, y: view.y + view.height / 2 };
    const ranked = sightings.map((sighting) => {
      const { figure, head } = sighting;
      const distance = Math.hypot(head.x - centre.x, head.y - centre.y);
      // Whoever has a tag is favoured, so that tags don't flicker at the edge.
      let weight = this.#tags.has(figure.player.id) ? 0.7 : 1;
      if (figure.speech || figure.gesture) weight = 0.01;
      return { sighting, rank: figure.player.id === me ? -1 : distance * weight };
    });
    ranked.sort((a, b) => a.rank - b.rank);
    return ranked.slice(0, mostTags).map(({ sighting }) => sighting);
  }
}
