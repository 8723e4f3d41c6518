// A site with far more rooms than any page should list.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { folderWith, mapOf } from "../support/plaza.ts";

export const numberedRoom = (number: number) => `room-${`${number}`.padStart(4, "0")}`;

/** A folder of small maps, from `room-0001` on. */
export function numberedRooms(count: number): string {
  const map = mapOf(["....", "...."]);
  const files = Array.from({ length: count }, (_, i) => [`${numberedRoom(i + 1)}.map`, map]);
  return folderWith(Object.fromEntries(files));
}

/** Fails unless the page has asked the directory, and each time for one room or a short list. */
export async function assertAskedForFewRooms(page: Page): Promise<void> {
  const urls = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  const asked = urls
    .map((url) => new URL(url))
    .filter(({ pathname }) => pathname.endsWith("/api/rooms"));
  const isSmall = ({ searchParams }: URL) =>
    searchParams.has("id") || Number(searchParams.get("limit") ?? Infinity) <= 101;
  assert.notEqual(asked.length, 0);
  assert.deepEqual(asked.filter((url) => !isSmall(url)).map(String), []);
}
