import { useState } from "preact/hooks";
import { firstPage } from "../../data/directory.ts";
import { usePolling } from "../control/requests.ts";
import type { Api } from "../data/api.ts";

/** It fills rows of two, three or four cards. */
const pageSize = 48;

/** A page of the directory, and the box that searches it where there are enough rooms for that. */
export function useRoomSearch(api: Api, everyMs?: number) {
  const [bookmark, turnTo] = useState(firstPage);
  const read = () => api.directory.page(bookmark, pageSize);
  const { value: page, error } = usePolling(read, bookmark, everyMs);
  const searchBox = page?.isWorthSearching && (
    <input
      type="search"
      dir="auto"
      aria-label="Find a room"
      placeholder="Find a room by name or id"
      onInput={(event) => turnTo({ search: event.currentTarget.value })}
      // In a form, Enter would submit it.
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
  return { page, error, searchBox, turnTo };
}
