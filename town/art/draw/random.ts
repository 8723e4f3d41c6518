/** Seeded chance, so that each run draws the same pictures and plants the same trees. */
export class Random {
  #state = 0;

  constructor(seed: string) {
    for (const letter of seed) this.#state = Math.imul(this.#state, 131) + letter.charCodeAt(0);
  }

  between(low: number, high: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) | 0;
    const stirred = Math.imul(this.#state ^ (this.#state >>> 15), 0x2c1b3c6d);
    return low + ((high - low) * ((stirred ^ (stirred >>> 13)) >>> 0)) / 2 ** 32;
  }

  around(spread: number): number {
    return this.between(-spread, spread);
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return nth(items, Math.floor(this.between(0, items.length)));
  }
}

/** Counts round and round the list. */
export function nth<Item>(items: readonly Item[], index: number): Item {
  const item = items[index % items.length];
  if (item === undefined) throw new RangeError(`no item ${index} among ${items.length}`);
  return item;
}
