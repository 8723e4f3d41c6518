import { useEffect, useState } from "preact/hooks";
import type { RoomPage } from "../../data/directory.ts";
import type { Lab } from "../control/lab.ts";
import { fetchRooms } from "../data/api.ts";
import { FOREST, GROUND, ROAD, WALL } from "../data/grid.ts";
import { COMPARISONS, MOST_METHODS, method, TERRAINS } from "../data/methods.ts";
import { PRESETS } from "../data/presets.ts";
import { Choose } from "./choose.tsx";
import { IconButton } from "./icon.tsx";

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
      <fieldset class="tools" aria-label="Tool">
        {TOOLS.map(({ name, paint, hint }) => (
          <button
            key={name}
            type="button"
            title={hint}
            aria-pressed={lab.paint.value === paint}
            onClick={() => {
              lab.paint.value = paint;
            }}
          >
            {paint !== undefined && <i class={`swatch ${name.toLowerCase()}`} />}
            {name}
          </button>
        ))}
      </fieldset>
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
      <button
        type="button"
        disabled={lab.history.value.every((scene) => scene === lab.scene.value)}
        onClick={() => lab.undo()}
      >
        Undo
      </button>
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
  const rooms = page?.rooms.map(({ id }) => ({ label: id, act: () => lab.loadRoom(id) })) ?? [];
  const roomGroup = {
    [page?.next ? "The first rooms: search for others" : "Rooms of this server"]: rooms,
  };
  return (
    <>
      {page?.isWorthSearching && (
        <input
          type="search"
          aria-label="Find a room"
          placeholder="Find a room"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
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

interface Command {
  label: string;
  act(): void;
}

/** A drop-down list of commands. It goes back to its label, so that one can be given twice. */
function Menu({ label, groups }: { label: string; groups: Record<string, Command[]> }) {
  const commands = Object.values(groups).flat();
  const reset = (event: { currentTarget: HTMLSelectElement }) => {
    event.currentTarget.selectedIndex = 0;
  };
  return (
    <select
      class="menu"
      aria-label={label}
      onChange={(event) => commands[event.currentTarget.selectedIndex - 1]?.act()}
      onBlur={reset}
    >
      <option>{label}</option>
      {Object.entries(groups).map(([title, group]) => (
        <optgroup key={title} label={title}>
          {group.map((command) => (
            <option key={command.label}>{command.label}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
