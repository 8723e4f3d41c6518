import { loadArt } from "../../data/art.ts";
import { furniture } from "../../data/furniture.ts";
import { atOnce } from "../chore.ts";
import { Textures } from "./textures.ts";

const retryMs = 3000;

const frames = [...furniture.pieces, ...Object.values(furniture.terrain)].map(
  ({ at: [x = 0, y = 0] }) => ({ ...furniture.frame, x, y }),
);

/** The furniture's textures. Many rooms have none, so a sheet is downloaded when it is asked for. */
export class FurnitureSheets {
  /** A sheet that is on its way has an entry with no textures. */
  readonly #sheets = new Map<string, Textures | undefined>();
  readonly #askAgain: () => void;

  /** `askAgain` is called when a sheet has come, and when a failed download is worth repeating. */
  constructor(askAgain: () => void) {
    this.#askAgain = askAgain;
  }

  /** Nothing until the sheet has come. */
  texturesOf(sheet: string): Textures | undefined {
    if (!this.#sheets.has(sheet)) void this.#load(sheet);
    return this.#sheets.get(sheet);
  }

  async #load(sheet: string): Promise<void> {
    this.#sheets.set(sheet, undefined);
    const art = await loadArt([sheet]).catch(() => undefined);
    if (art) {
      this.#sheets.set(sheet, atOnce(Textures.of(art, frames)));
    } else {
      await new Promise((due) => setTimeout(due, retryMs));
      this.#sheets.delete(sheet);
    }
    this.#askAgain();
  }
}
