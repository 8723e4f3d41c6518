import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** One with a title stays until it is dismissed. */
  title?: string;
}

const briefMs = 4500;
const mostShown = 3;

/** Short messages over the game. */
export class Notices {
  readonly shown = signal<Notice[]>([]);

  show(notice: Notice): void {
    const others = this.shown.value.filter(({ text }) => text !== notice.text);
    const sameKind = others.filter(({ title }) => !title === !notice.title);
    const oldest = sameKind.length >= mostShown ? sameKind[0] : undefined;
    this.shown.value = [...others.filter((other) => other !== oldest), notice];
    if (!notice.title) setTimeout(() => this.dismiss(notice), briefMs);
  }

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.value.filter((other) => other !== notice);
  }

  /** For what is no longer true. */
  withdraw(text: string): void {
    this.shown.value = this.shown.value.filter((other) => other.text !== text);
  }
}
