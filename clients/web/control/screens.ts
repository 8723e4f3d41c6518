import type { PlazaError, SanctionEvent } from "@plaza/sdk";
import { directoryFor } from "../data/directory.ts";
import type { OutageCause } from "../data/outage.ts";
import type { PasswordRefusal } from "../data/passwords.ts";
import { ownToken } from "../data/storage.ts";
import { explain, explainSanction, words } from "../data/words.ts";

/** What stands between a visitor and the game. */
export type EntranceScreen =
  | { kind: "form"; problem?: string; note?: string }
  | { kind: "starting" | "joining" }
  | { kind: "outage"; cause: OutageCause }
  | { kind: "password"; room?: string; refusal?: PasswordRefusal }
  | { kind: "refusal"; code: string; title: string; text: string };

const refusalTitles: Record<string, string | undefined> = {
  replaced: words.disconnected,
  room_closed: words.roomRemoved,
};

export function refusalScreen(error: PlazaError): EntranceScreen {
  const title = refusalTitles[error.code] ?? words.cannotEnter;
  return { kind: "refusal", code: error.code, title, text: explain(error) };
}

export function sanctionScreen(sanction: SanctionEvent): EntranceScreen {
  const title = words.sanctions[sanction.action];
  return { kind: "refusal", code: "removed", title, text: explainSanction(sanction) };
}

export const signedInElsewhereScreen: EntranceScreen = {
  kind: "refusal",
  code: "replaced",
  title: words.disconnected,
  text: words.signedInElsewhere,
};

export async function passwordScreen(
  id: string | undefined,
  refusal?: PasswordRefusal,
): Promise<EntranceScreen> {
  const room = await directoryFor(ownToken())
    .find(id ?? "")
    .catch(() => undefined);
  return { kind: "password", room: room?.name ?? id, refusal };
}
