import { arrivalOf } from "@plaza/sdk";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useLoaded } from "../control/requests.ts";
import type { Api } from "../data/api.ts";
import { counted } from "../data/formats.ts";
import type { Occupant } from "../http.generated.ts";
import {
  artOf,
  type Backdrop,
  heatColours,
  heatOver,
  mostSteps,
  mostTilesWithArt,
  planOf,
} from "./backdrop.ts";
import { type Dot, paint } from "./paint.ts";
import { choosePerson, Trouble } from "./parts.tsx";

export interface Crowd {
  players: Occupant[];
  /** The server's clock less `performance.now()`. */
  clockLead: number;
}

interface Props {
  api: Api;
  room: string;
}

const nobody: Crowd = { players: [], clockLead: 0 };
const gridIntervalMs = 15_000;
/** How near a dot a tap must be, in CSS pixels. */
const reach = 20;

export function LiveView({ api, room, crowd }: Props & { crowd: Crowd | undefined }) {
  const { value: grid, trouble } = useLoaded(() => api.grid(room), room, gridIntervalMs);
  const plan = useMemo(() => grid && planOf(grid), [grid]);
  const [art, setArt] = useState<Backdrop>();
  const [asPlan, setAsPlan] = useState(false);
  const tiles = grid && grid.width * grid.height;
  useEffect(() => {
    if (!tiles || tiles > mostTilesWithArt) return;
    // The plan will do where the art can't be drawn.
    api
      .map(room)
      .then(artOf)
      .then(setArt, () => setArt(undefined));
  }, [room, tiles]);

  const backdrop = (!asPlan && art) || plan;
  return (
    <figure class="card stack">
      <Trouble text={trouble} />
      {backdrop && <Board label="Live view" backdrop={backdrop} crowd={crowd ?? nobody} />}
      <figcaption class="row hint">
        <span class="grow">Nobody sees you here. Choose a dot to act on that person.</span>
        {art && (
          <label class="check">
            <input type="checkbox" onChange={(event) => setAsPlan(event.currentTarget.checked)} />
            Floor plan
          </label>
        )}
      </figcaption>
    </figure>
  );
}

export function HeatMap({ api, room }: Props) {
  const grid = useLoaded(() => api.grid(room), room, gridIntervalMs);
  const { value: heat, trouble } = useLoaded(() => api.heat(room), room, 2000);
  const backdrop = useMemo(() => grid.value && heat && heatOver(grid.value, heat), [grid, heat]);
  if (!heat || !backdrop) return <Trouble text={trouble ?? grid.trouble} />;

  const steps = heat.counts.reduce((sum, count) => sum + count, 0);
  return (
    <figure class="card stack">
      <Trouble text={trouble} />
      <Board label="Heat map" backdrop={backdrop} crowd={nobody} />
      <figcaption class="row hint">
        <span class="grow">{counted(steps, "step")} since the room opened.</span>
        {steps > 0 && (
          <span class="row">
            1
            <i class="scale" style={{ background: `linear-gradient(90deg, ${heatColours})` }} />
            {counted(mostSteps(heat), "step")} on{" "}
            {heat.square === 1 ? "a tile" : `${heat.square}×${heat.square} tiles`}
          </span>
        )}
      </figcaption>
    </figure>
  );
}

function Board({ label, backdrop, crowd }: { label: string; backdrop: Backdrop; crowd: Crowd }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const dots = useRef<Dot[]>([]);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    let frame = 0;
    const draw = () => {
      cancelAnimationFrame(frame);
      const time = performance.now() + crowd.clockLead;
      dots.current = paint(canvas, backdrop, crowd.players, time);
      if (crowd.players.some(({ walk }) => arrivalOf(walk) > time)) {
        frame = requestAnimationFrame(draw);
      }
    };
    // It reports the first size too.
    const sizes = new ResizeObserver(draw);
    sizes.observe(canvas);
    return () => {
      sizes.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [backdrop, crowd]);

  const chooseNearest = ({ offsetX, offsetY }: MouseEvent) => {
    const distance = ({ x, y }: Dot) => Math.hypot(x - offsetX, y - offsetY);
    const [nearest] = dots.current.sort((a, b) => distance(a) - distance(b));
    if (!nearest || distance(nearest) > reach) return;
    choosePerson({ id: nearest.player.person, name: nearest.player.name });
  };
  const style = { "--aspect": backdrop.picture.width / backdrop.picture.height };
  return (
    <div class="board" style={style}>
      <canvas ref={ref} role="img" aria-label={label} onClick={chooseNearest} />
    </div>
  );
}
