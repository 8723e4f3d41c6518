import type { Client } from "@plaza/sdk";

/** Gives each room that is entered an entry in the browser's history, so that Back returns there. */
export function trackRoomHistory(
  client: Client,
  visit: (room: string) => Promise<void>,
  signal: AbortSignal,
): void {
  const roomOfEntry = (): string | undefined => history.state?.room;
  const correctEntry = () => history.replaceState({ room: client.room.id }, "");
  let room = client.room.id;
  let removed: string | undefined;
  let visitsUnderWay = 0;

  async function onPopState(): Promise<void> {
    const wanted = roomOfEntry();
    if (!wanted || (wanted === room && visitsUnderWay === 0)) return;
    visitsUnderWay++;
    await visit(wanted);
    if (--visitsUnderWay === 0) correctEntry();
  }

  client.on("closed", (event) => {
    removed = event.room;
  });
  client.on("welcome", () => {
    const left = room;
    room = client.room.id;
    if (room === left || visitsUnderWay > 0) return;
    if (left === removed) correctEntry();
    else history.pushState({ room }, "");
    removed = undefined;
  });
  addEventListener("popstate", onPopState, { signal });
  correctEntry();
}
