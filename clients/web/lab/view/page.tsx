import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { updateAddress } from "../control/address.ts";
import type { Bench } from "../control/bench.ts";
import { COLOURS } from "./colours.ts";

const PAGES = { Searches: "lab", Crowds: "lab?crowds" };

/** The style sheets take the canvas's colours from here, so the legend can't drift from it. */
const PALETTE = Object.fromEntries(
  Object.entries(COLOURS).map(([name, hex]) => [`--${name}`, hex]),
);

interface Props {
  lab: Bench;
  name: keyof typeof PAGES;
  lead: string;
  children: ComponentChildren;
}

export function Page({ lab, name, lead, children }: Props) {
  const isTracing = !lab.fresh.value && !lab.tracer.error.value;
  return (
    <div class="lab" style={PALETTE}>
      <header class="masthead">
        <h1>
          <a href="./">Plaza</a> search lab
        </h1>
        <nav>
          {Object.entries(PAGES).map(([page, href]) => (
            <a key={page} href={href} aria-current={page === name ? "page" : undefined}>
              {page}
            </a>
          ))}
        </nav>
        <p>{lead}</p>
        <CopyLink lab={lab} />
      </header>
      <main aria-busy={isTracing || lab.loading.value !== undefined}>{children}</main>
    </div>
  );
}

function CopyLink({ lab }: { lab: Bench }) {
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
