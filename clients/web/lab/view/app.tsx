import { useState } from "preact/hooks";
import { updateAddress } from "../control/address.ts";
import type { Lab } from "../control/lab.ts";
import { COLOURS } from "./colours.ts";
import { Guide, Legend } from "./guide.tsx";
import { Notices } from "./notices.tsx";
import { Panel } from "./panel.tsx";
import { Results } from "./results.tsx";
import { Toolbar } from "./toolbar.tsx";
import { Transport } from "./transport.tsx";

/** The style sheets take the canvas's colours from here, so the legend can't drift from it. */
const PALETTE = Object.fromEntries(
  Object.entries(COLOURS).map(([name, hex]) => [`--${name}`, hex]),
);

export function App({ lab }: { lab: Lab }) {
  const { methods } = lab.scene.value;
  return (
    <div class="lab" style={PALETTE}>
      <header class="masthead">
        <h1>
          <a href="./">Plaza</a> search lab
        </h1>
        <p>Draw on a map, drag start and goal, and watch the server's own searches at work.</p>
        <CopyLink lab={lab} />
      </header>
      <main aria-busy={!lab.fresh.value && !lab.tracer.error.value}>
        <Toolbar lab={lab} />
        <Notices lab={lab} />
        <div class="panels" data-count={methods.length}>
          {methods.map((method, index) => (
            <Panel lab={lab} method={method} index={index} />
          ))}
        </div>
        <Legend />
        <Transport playback={lab.playback} />
        <Results lab={lab} />
        <Guide />
      </main>
    </div>
  );
}

function CopyLink({ lab }: { lab: Lab }) {
  const [outcome, setOutcome] = useState<string>();
  const copy = async () => {
    const link = updateAddress(lab);
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("Copied");
    } catch {
      // Pages served over plain HTTP have no clipboard.
      setOutcome("It's in the address bar");
    }
    setTimeout(() => setOutcome(undefined), 2500);
  };
  return (
    <button type="button" aria-live="polite" onClick={copy}>
      {outcome ?? "Copy link"}
    </button>
  );
}
