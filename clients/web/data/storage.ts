import type { Destination } from "./address.ts";
import type { Conversation } from "./chat_log.ts";

type Area = "localStorage" | "sessionStorage";

/** A text that the browser keeps. Where storage is forbidden, it lasts as long as the page. */
class StoredText {
  readonly #area: Area;
  readonly #key: string;
  #fallback?: string;

  constructor(area: Area, name: string) {
    this.#area = area;
    // Servers under different paths of one host know different people.
    this.#key = `plaza:${new URL(".", location.href).pathname}:${name}`;
  }

  get value(): string | undefined {
    try {
      return window[this.#area].getItem(this.#key) ?? this.#fallback;
    } catch {
      return this.#fallback;
    }
  }

  set value(text: string | undefined) {
    this.#fallback = undefined;
    try {
      if (text === undefined) window[this.#area].removeItem(this.#key);
      else window[this.#area].setItem(this.#key, text);
    } catch {
      this.#fallback = text;
    }
  }
}

/** The same for a value that is kept as JSON. */
class StoredJson<Value> {
  readonly #text: StoredText;

  constructor(area: Area, name: string) {
    this.#text = new StoredText(area, name);
  }

  get value(): Value | undefined {
    try {
      return JSON.parse(this.#text.value ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  set value(value: Value | undefined) {
    this.#text.value = value === undefined ? undefined : JSON.stringify(value);
  }
}

/** What is left of a member's or an admin's session, until they sign in again or become a guest. */
export interface SignInTrace {
  /** When the session ends. */
  ends?: number;
  /** Whether the provider vouched for it, and hasn't been asked again since. */
  renewable?: boolean;
  signedOut?: boolean;
}

/** The ids of those that were chosen for calls. */
export type Devices = Partial<Record<"microphone" | "camera" | "speaker", string>>;

export const storage = {
  name: new StoredText("localStorage", "name"),
  look: new StoredText("localStorage", "look"),
  guestToken: new StoredText("localStorage", "guest"),
  signInTrace: new StoredJson<SignInTrace>("localStorage", "sign-in"),
  /** Whether the sounds of places are off. */
  muted: new StoredJson<boolean>("localStorage", "muted"),
  /** Whether the hint on how to walk has done its job. */
  hasWalked: new StoredJson<boolean>("localStorage", "walked"),
  devices: new StoredJson<Devices>("localStorage", "devices"),
  /** Only a hint of which map to preload: it is the server that brings someone back. */
  lastRoom: new StoredText("localStorage", "last-room"),
  /** A token that no cookie stands in for, yet or at all. It goes with the tab, as do those below. */
  signInToken: new StoredText("sessionStorage", "token"),
  conversation: new StoredJson<Conversation>("sessionStorage", "conversation"),
  /** Where this tab is. A reload names it if it has a password, which the server asks for anew. */
  tabRoom: new StoredJson<Destination & { password?: string }>("sessionStorage", "room"),
  /** For how many days attendance is kept, as this tab's visitor was last told. */
  toldOfAttendance: new StoredJson<number>("sessionStorage", "attendance"),
};

/** The token to send for this browser's person. A member with a cookie needs none. */
export const ownToken = (): string | undefined =>
  storage.signInToken.value ?? (storage.signInTrace.value ? undefined : storage.guestToken.value);
