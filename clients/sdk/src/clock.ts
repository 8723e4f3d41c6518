interface Sample {
  offset: number;
  /** The true offset is no further off than this: half the round trip. */
  doubt: number;
}

const samplesKept = 8;
/** A smaller correction is spread over time, so that the clock never runs backwards for it. */
const largestSlewMs = 1500;
const slewRate = 0.5;

/** Estimates the server's clock. Every local time is an argument, from a monotonic clock. */
export class ServerClock {
  #samples: Sample[] = [];
  #slew = { from: 0, to: 0, since: 0 };

  /** Takes in that the server's clock read `serverTime` some time between `sent` and `received`. */
  observe(sent: number, serverTime: number, received: number): void {
    const sample = { offset: serverTime - (sent + received) / 2, doubt: (received - sent) / 2 + 1 };
    const first = this.#samples.length === 0;
    // Samples that contradict this one date from before the device slept, or the server changed.
    this.#samples = this.#samples
      .filter((old) => Math.abs(old.offset - sample.offset) <= old.doubt + sample.doubt)
      .concat(sample)
      .slice(-samplesKept);

    const to = this.#samples.reduce((a, b) => (a.doubt < b.doubt ? a : b)).offset;
    const from = this.#offset(received);
    const jump = first || Math.abs(to - from) > largestSlewMs;
    this.#slew = { from: jump ? to : from, to, since: received };
  }

  at(localTime: number): number {
    return localTime + this.#offset(localTime);
  }

  #offset(localTime: number): number {
    const { from, to, since } = this.#slew;
    const step = Math.min(Math.abs(to - from), (localTime - since) * slewRate);
    return from + Math.sign(to - from) * step;
  }
}
