// Runs the benchmarks that are named, or all but the soak.

import { cases } from "./cases.ts";
import { underFloods } from "./floods.ts";
import { plot } from "./plot.ts";
import { soak } from "./soak.ts";

const usual: typeof cases = { ...cases, floods: underFloods, plot };
const known: typeof cases = { ...usual, soak };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(usual);
const unknown = names.find((name) => !Object.hasOwn(known, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(known).join(" ")}`);
  process.exit(2);
}
for (const name of names) {
  console.log(name);
  await known[name]();
}
