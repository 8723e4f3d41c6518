import { useEffect, useState } from "preact/hooks";
import type { RoomPage } from "../../data/directory.ts";
import type { Lab } from "../control/lab.ts";
import { fetchRooms } from "../data/api.ts";
import { FOREST, GROUND, ROAD, WALL } from "../data/grid.ts";
import { COMPARISONS, MOST_METHODS, method, TERRAINS } from "../data/methods.ts";
import { PRESETS } from "../data/presets.ts";
import { Choose } from "./choose.tsx";
import { IconButton } from "./icon.tsx";
import { Menu, Tools, Undo } from "./tools.tsx";

const TOOLS = [
  { name: "Look", paint: undefined, hint: "Point at a tile for its f, g and h" },
  { name: "Wall", paint: WALL, hint: "Can't be entered" },
  { name: "Road", paint: ROAD, hint: `A step costs ${ROAD} times its length` },
  { name: "Forest", paint: FOREST, hint: `A step costs ${FOREST} times its length` },
  { name: "Ground", paint: GROUND, hint: "A step costs its length" },
];

export function Toolbar({ lab }: { lab: Lab }) {
  const { methods, terrain } = lab.scene.value;
  const comparisons = Object.entries(COMPARISONS).map(([label, chosen]) => ({
    label,
    act: () => lab.change({ methods: chosen }),
  }));
  return (
    <div class="toolbar">
      <MapMenu lab={lab} />
      <Menu label="Compare" groups={{ Methods: comparisons }} />
      <IconButton
        class="add"
        icon="add"
        label="Add a method"
        disabled={methods.length >= MOST_METHODS}
        onClick={() => lab.change({ methods: [...methods, method("auto")] })}
      />
      <Choose
        label="Terrain policy"
        choices={TERRAINS}
        value={terrain}
        onChoose={(policy) => lab.change({ terrain: policy })}
      />
      <Tools lab={lab} tools={TOOLS} />
      <select
        aria-label="Brush"
        value={lab.brush.value}
        onChange={(event) => {
          lab.brush.value = Number(event.currentTarget.value);
        }}
      >
        {[1, 2, 3, 5, 9].map((size) => (
          <option key={size} value={size}>
            Brush {size}×{size}
          </option>
        ))}
      </select>
      <Undo lab={lab} />
    </div>
  );
}

function MapMenu({ lab }: { lab: Lab }) {
  const [search, setSearch] = useState("");
  const [page, setPage] = useState<RoomPage>();
  useEffect(() => {
    let isWanted = true;
    // Without the list, the presets remain.
    fetchRooms(search).then(
      (found) => isWanted && setPage(found),
      () => {},
    );
    return () => {
      isWanted = false;
    };
  }, [search]);
  const presets = Object.values(PRESETS).map(({ label, make }) => ({
    label,
    act: () => lab.load(make()),
  }));
  const rooms =
    page?.rooms.map(({ id, name }) => ({ label: name, act: () => lab.loadRoom(id) })) ?? [];
  const roomGroup = {
    [page?.next ? "The first rooms: search for others" : "Rooms of this server"]: rooms,
  };
  return (
    <>
      {/* Also among few rooms: to appear once they are counted would move the toolbar. */}
      <input
        type="search"
        aria-label="Find a room"
        placeholder="Find a room"
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      {search ? (
        <Menu
          key="found"
          label={`${rooms.length}${page?.next ? "+" : ""} found`}
          groups={roomGroup}
        />
      ) : (
        <Menu key="all" label="Load a map" groups={{ Presets: presets, ...roomGroup }} />
      )}
    </>
  );
}
