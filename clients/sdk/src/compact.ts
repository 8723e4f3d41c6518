// Reads the compact wire: docs/compact.md.

import type { Event as ServerEvent, Tile, Walk } from "./protocol.generated.ts";

export const compactSubprotocol = "plaza.compact";

/** A record's first byte. A walk adds its flags to it. */
const kinds = { json: 0, basis: 1, outOfSight: 2, enter: 3, walk: 4 };
const hasRe = 1;
const hasCost = 2;
/** The top two bits of a byte that begins a leg or a delay. */
const parts = { sameFactor: 0, lastFactor: 1, newFactor: 2, delay: 3 };
const isWait = 0x20;
const delayBits = 0x1f;
const numberLimit = 2 ** 49;
const directions: Tile[] = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

/** What walks are measured against. The speed is in thousandths of a tile a second. */
interface Basis {
  clock: number;
  speed: number;
}

// A name may begin with U+FEFF.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

function malformed(): never {
  throw new RangeError("A record is malformed.");
}

function withSign(value: number): number {
  return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
}

/** Takes a frame's values in turn. */
class FrameCursor {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get atEnd(): boolean {
    return this.#at === this.#bytes.length;
  }

  byte(): number {
    return this.#bytes[this.#at++] ?? malformed();
  }

  number(): number {
    let value = 0;
    for (let weight = 1; weight < numberLimit; weight *= 0x80) {
      const next = this.byte();
      value += (next % 0x80) * weight;
      if (next < 0x80) return value;
    }
    return malformed();
  }

  signed(): number {
    return withSign(this.number());
  }

  text(): string {
    const size = this.number();
    const start = this.#at;
    this.#at += size;
    if (this.#at > this.#bytes.length) malformed();
    return utf8.decode(this.#bytes.subarray(start, this.#at));
  }

  basis(): Basis {
    return { clock: this.number(), speed: this.number() || malformed() };
  }

  /** In thousandths. One of a single byte counts in twentieths. */
  factor(): number {
    const value = this.number();
    return value < 0x80 ? 50 * value : value;
  }

  /** With its predicted cost, in thousandths. */
  route({ clock, speed }: Basis): [Walk, number] {
    const start = clock + this.signed();
    let [x, y] = [this.number(), this.number()];
    const shape = this.number();
    const walk: Walk = { start, path: [[x, y, 0]] };

    let [factor, factorBefore, straight, diagonal, delays] = [1000, 1000, 0, 0, 0];
    const cost = (scale: number) => scale * straight + Math.round(scale * diagonal * Math.SQRT2);
    const time = () => Math.round(cost(1000) / speed) + delays;
    while (walk.path.length <= Math.floor(shape / 2)) {
      const head = this.byte();
      const part = head >> 6;
      if (part === parts.delay) {
        delays += withSign(head & delayBits || this.number());
        if (head & isWait) walk.path.push([x, y, time()]);
        continue;
      }
      const [dx, dy] = directions[head % 8] ?? malformed();
      const steps = (head >> 3) % 8 || this.number();
      if (part !== parts.sameFactor)
        [factor, factorBefore] = [part === parts.lastFactor ? factorBefore : this.factor(), factor];
      if (head % 2 === 0) straight += steps * factor;
      else diagonal += steps * factor;
      x += dx * steps;
      y += dy * steps;
      walk.path.push([x, y, time()]);
    }
    if (shape % 2 === 1) walk.sits = [...(directions[this.number()] ?? malformed())];
    return [walk, cost(1)];
  }
}

/** Reads one socket's binary frames. */
export class CompactReader {
  #basis: Basis = { clock: 0, speed: 4000 };

  /** Throws if the frame is malformed. */
  read(frame: Uint8Array): ServerEvent[] {
    const cursor = new FrameCursor(frame);
    const events: ServerEvent[] = [];
    while (!cursor.atEnd) {
      const kind = cursor.byte();
      if (kind === kinds.basis) this.#basis = cursor.basis();
      else events.push(this.#event(kind, cursor));
    }
    return events;
  }

  #event(kind: number, cursor: FrameCursor): ServerEvent {
    if (kind === kinds.json) return JSON.parse(cursor.text());
    if (kind === kinds.outOfSight) {
      return { type: "leave", player: cursor.number(), reason: "out_of_sight" };
    }
    if (kind === kinds.enter) {
      const [id, name, look] = [cursor.number(), cursor.text(), cursor.text()];
      const [walk] = cursor.route(this.#basis);
      return { type: "enter", player: { id, name, ...(look && { look }), walk } };
    }
    const flags = kind - kinds.walk;
    if (flags > hasRe + hasCost) malformed();
    const re = flags & hasRe ? { re: cursor.number() } : {};
    const player = cursor.number();
    const [walk, predicted] = cursor.route(this.#basis);
    const cost = (predicted + (flags & hasCost ? cursor.signed() : 0)) / 1000;
    return { type: "walk", ...re, player, ...walk, cost };
  }
}
