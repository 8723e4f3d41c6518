import type { PlazaError } from "@plaza/sdk";
import { words } from "./words.ts";

/** A copy can have its template's password beside its own. The server wants both at once. */
export class PasswordAttempts {
  #right: string[] = [];
  #latest: string[] = [];

  /** What to send, with those that were right before. */
  with(typed: string): string {
    this.#latest = [...this.#right, typed];
    return this.#latest.join("\n");
  }

  /** Notes that what was sent wasn't enough, and says why. */
  refused({ rule }: PlazaError): string {
    const wasRight = rule === "another_password";
    // An earlier one may be what is wrong by now.
    this.#right = wasRight ? this.#latest : [];
    return wasRight ? words.anotherPassword : words.wrongPassword;
  }
}
