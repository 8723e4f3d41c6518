import type { PlazaError } from "@plaza/sdk";

/** `halfway`: the password was right, but the room has another. */
export type PasswordRefusal = "wrong" | "halfway";

const mostSlips = 3;

/** A copy can have its template's password beside its own. The server wants both at once. */
export class PasswordAttempts {
  #right: string[] = [];
  #latest: string[] = [];
  #slips = 0;

  /** What to send, with those that were right before. */
  with(typed: string): string {
    this.#latest = [...this.#right, typed];
    return this.#latest.join("\n");
  }

  /** Notes that what was sent wasn't enough, and says why. */
  refused({ rule }: PlazaError): PasswordRefusal {
    const wasRight = rule === "another_password";
    this.#slips = wasRight ? 0 : this.#slips + 1;
    if (wasRight) this.#right = this.#latest;
    // An earlier one may be what is wrong by now, and the server doesn't say which.
    else if (this.#slips >= mostSlips) this.#right = [];
    return wasRight ? "halfway" : "wrong";
  }
}
