// Reads the compact wire: docs/compact.md.

import type { Event as ServerEvent, Tile, Walk } from "./protocol.generated.ts";

export const compactSubprotocol = "plaza.compact";

/** A record's first byte. A walk adds its flags to it. */
const kinds = { json: 0, clock: 1, outOfSight: 2, enter: 3, walk: 4 };
const hasRe = 1;
const hasCost = 2;
/** The top two bits of a byte that begins a leg or a delay. */
const parts = { samePace: 0, lastPace: 1, newPace: 2, delay: 3 };
const isWait = 0x20;
const delayBits = 0x1f;
const usualPace = 250;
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

  /** With its predicted cost, in thousandths. */
  route(clock: number): [Walk, number] {
    const start = clock + this.signed();
    let [x, y] = [this.number(), this.number()];
    const shape = this.number();
    const walk: Walk = { start, path: [[x, y, 0]] };

    let [pace, paceBefore, straight, diagonal, delays] = [usualPace, usualPace, 0, 0, 0];
    const predicted = (scale: number) =>
      scale * straight + Math.round(scale * diagonal * Math.SQRT2);
    while (walk.path.length <= Math.floor(shape / 2)) {
      const head = this.byte();
      const part = head >> 6;
      if (part === parts.delay) {
        delays += withSign(head & delayBits || this.number());
        if (head & isWait) walk.path.push([x, y, predicted(1) + delays]);
        continue;
      }
      const [dx, dy] = directions[head % 8] ?? malformed();
      const steps = (head >> 3) % 8 || this.number();
      if (part !== parts.samePace)
        [pace, paceBefore] = [part === parts.lastPace ? paceBefore : this.number(), pace];
      if (head % 2 === 0) straight += steps * pace;
      else diagonal += steps * pace;
      x += dx * steps;
      y += dy * steps;
      walk.path.push([x, y, predicted(1) + delays]);
    }
    if (shape % 2 === 1) walk.sits = [...(directions[this.number()] ?? malformed())];
    return [walk, predicted(4)];
  }
}

/** Reads one socket's binary frames. */
export class CompactReader {
  #clock = 0;

  /** Throws if the frame is malformed. */
  read(frame: Uint8Array): ServerEvent[] {
    const cursor = new FrameCursor(frame);
    const events: ServerEvent[] = [];
    while (!cursor.atEnd) {
      const kind = cursor.byte();
      if (kind === kinds.clock) this.#clock = cursor.number();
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
      const [walk] = cursor.route(this.#clock);
      return { type: "enter", player: { id, name, ...(look && { look }), walk } };
    }
    const flags = kind - kinds.walk;
    if (flags > hasRe + hasCost) malformed();
    const re = flags & hasRe ? { re: cursor.number() } : {};
    const player = cursor.number();
    const [walk, predicted] = cursor.route(this.#clock);
    const cost = (predicted + (flags & hasCost ? cursor.signed() : 0)) / 1000;
    return { type: "walk", ...re, player, ...walk, cost };
  }
}
