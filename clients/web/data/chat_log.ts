import type { Client, Line } from "@plaza/sdk";
import { signal } from "@preact/signals";

export interface Announcement {
  scope: "announcement";
  text: string;
  at: number;
}

export type Entry = (Line | Announcement) & {
  key: string;
  /** The name of whom a whisper is for, if they were in the room. */
  toName?: string;
};

const entriesKept = 200;

/** What has been said here. Whispers and announcements outlast a change of room. */
export class ChatLog {
  readonly entries = signal<Entry[]>([]);
  readonly #client: Client;
  #room?: string;
  #serial = 0;

  constructor(client: Client) {
    this.#client = client;
    client.on("welcome", () => this.#takeHistory());
    client.on("said", (line) => this.#add([line]));
    client.on("announcement", ({ text }) => {
      this.#add([{ scope: "announcement", text, at: client.now() }]);
    });
    client.on("blocks", ({ blocked }) => {
      this.#keep((entry) => !("player" in entry && blocked.includes(entry.player)));
    });
    this.#takeHistory();
  }

  #takeHistory(): void {
    const { id, history } = this.#client.room;
    if (id !== this.#room)
      this.#keep(({ scope }) => scope === "whisper" || scope === "announcement");
    this.#room = id;
    const identity = ({ at, text }: Line | Announcement) => `${at} ${text}`;
    const known = new Set(this.entries.value.map(identity));
    this.#add(history.filter((line) => !known.has(identity(line))));
  }

  #keep(wanted: (entry: Entry) => boolean): void {
    this.entries.value = this.entries.value.filter(wanted);
  }

  #add(lines: (Line | Announcement)[]): void {
    const { players } = this.#client.room;
    const added = lines.map((line) => ({
      ...line,
      key: `${this.#serial++}`,
      toName: "to" in line && line.to !== undefined ? players.get(line.to)?.name : undefined,
    }));
    const all = [...this.entries.value, ...added].sort((a, b) => a.at - b.at);
    this.entries.value = all.slice(-entriesKept);
  }
}
