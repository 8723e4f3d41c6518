type Area = "localStorage" | "sessionStorage";

/** A text that the browser keeps. Where storage is forbidden, it lasts as long as the page. */
class Remembered {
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
    this.#fallback = text;
    try {
      if (text === undefined) window[this.#area].removeItem(this.#key);
      else window[this.#area].setItem(this.#key, text);
    } catch {
      // The fallback has it.
    }
  }
}

export const memory = {
  name: new Remembered("localStorage", "name"),
  look: new Remembered("localStorage", "look"),
  guestToken: new Remembered("localStorage", "guest"),
  /** A JWT or the admin token. It goes with the tab. */
  signInToken: new Remembered("sessionStorage", "token"),
};
