import { signal } from "@preact/signals";
import type { RoomListing } from "./directory.ts";

/** The names of other rooms, each looked up when it is first wanted. */
export class RoomNames {
  /** By id. A room that the directory doesn't list goes by its id. */
  readonly known = signal<ReadonlyMap<string, string>>(new Map());
  readonly #find: (id: string) => Promise<RoomListing | undefined>;
  readonly #asked = new Map<string, Promise<void>>();

  constructor(find: (id: string) => Promise<RoomListing | undefined>) {
    this.#find = find;
  }

  /** Nothing until the first answer has come. */
  of(id: string): string | undefined {
    void this.#ask(id);
    return this.known.value.get(id);
  }

  /** Resolves once `of` has an answer for each of these. It never rejects. */
  async load(ids: string[]): Promise<void> {
    await Promise.all(ids.filter((id) => !this.known.peek().has(id)).map((id) => this.#ask(id)));
  }

  learn(rooms: Pick<RoomListing, "id" | "name">[]): void {
    const known = this.known.peek();
    const news = rooms.filter(({ id, name }) => known.get(id) !== name);
    if (news.length === 0) return;
    this.known.value = new Map([...known, ...news.map(({ id, name }) => [id, name] as const)]);
  }

  /** Each name is looked up again when it is next wanted. The old one serves meanwhile. */
  expire(): void {
    this.#asked.clear();
  }

  #ask(id: string): Promise<void> {
    const answer = this.#asked.get(id) ?? this.#lookUp(id);
    this.#asked.set(id, answer);
    return answer;
  }

  async #lookUp(id: string): Promise<void> {
    const room = await this.#find(id).catch(() => undefined);
    this.learn([{ id, name: room?.name ?? this.known.peek().get(id) ?? id }]);
  }
}
