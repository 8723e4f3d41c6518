import type { Client, Gesture, PlayerId } from "@plaza/sdk";
import { signal } from "@preact/signals";
import type { Notices } from "../data/notices.ts";
import { explain } from "../data/words.ts";

export type Audience = "room" | "nearby" | { id: PlayerId; name: string };

/** Others drop the typing sign after 6 s. */
const typingRenewalMs = 4000;

/** The line being written, and whom it is for. */
export class Talking {
  readonly draft = signal("");
  readonly audience = signal<Audience>("room");
  readonly #client: Client;
  readonly #notices: Notices;
  #typingSince?: number;
  #focusInput?: () => void;

  constructor(client: Client, notices: Notices) {
    this.#client = client;
    this.#notices = notices;
  }

  begin(): void {
    this.#focusInput?.();
  }

  beginWhisper(to: { id: PlayerId; name: string }): void {
    this.audience.value = to;
    // Later, since a panel that is closing gives the focus back to its button.
    setTimeout(() => this.begin());
  }

  onBegin(focusInput: () => void): void {
    this.#focusInput = focusInput;
  }

  write(text: string): void {
    this.draft.value = text;
    // The room isn't told of a whisper in the making.
    const typing = text !== "" && typeof this.audience.value === "string";
    const since = this.#typingSince;
    const now = performance.now();
    if (typing ? since !== undefined && now - since < typingRenewalMs : since === undefined) return;
    this.#typingSince = typing ? now : undefined;
    this.#client.setTyping(typing).catch(() => {});
  }

  /** A line that is refused comes back into the input, unless another has been begun. */
  async send(): Promise<void> {
    const [text, audience] = [this.draft.value, this.audience.value];
    if (text.trim() === "") return;
    this.draft.value = "";
    this.#typingSince = undefined;
    try {
      if (typeof audience === "object") await this.#client.whisper(audience.id, text);
      else await this.#client.say(text, { nearby: audience === "nearby" });
    } catch (error) {
      this.draft.value ||= text;
      this.#notices.show({ text: explain(error) });
    }
  }

  emote(gesture: Gesture): void {
    this.#client.emote(gesture).catch((error) => this.#notices.show({ text: explain(error) }));
  }
}
