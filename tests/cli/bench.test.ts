import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { corpus, folderWith, mapOf, program, runPlaza } from "../support/plaza.ts";

/** Rows as "x y x y length". */
const scenarioOf = (...rows: string[]) =>
  `version 1\n${rows.map((row) => `0 yard.map 7 3 ${row}\n`).join("")}`;

const folder = folderWith({
  "yard.map": mapOf(["..@..@.", "..@..@.", ".....@."]),
  "right.scen": scenarioOf("1 1 3 1 4", "0 0 1 1 1.41", "0 0 0 0 0"),
  "wrong.scen": scenarioOf("1 1 3 1 4", "1 1 3 1 2", "0 0 0 0 0", "0 0 6 0 6"),
  "outside.scen": scenarioOf("1 1 3 1 4", "1 1 9 1 8"),
});
const yard = join(folder, "yard.map");

async function bench(map: string, scenario: string, ...flags: string[]) {
  const { status, stdout, stderr } = await runPlaza(["bench", map, scenario, "--json", ...flags]);
  return { status, stderr, ...(stdout && JSON.parse(stdout)) };
}

test("reports its figures, and nothing else", async () => {
  const report = await bench(yard, join(folder, "right.scen"));
  assert.deepEqual([report.status, report.stderr, report.queries, report.wrong], [0, "", 3, 0]);
  assert.equal(report.worst_ratio, Math.SQRT2 / 1.41);
  for (const figure of ["mean_us", "mean_expanded", "prepare_ms", "prepare_bytes"]) {
    assert.ok(report[figure] > 0, figure);
  }
});

test("exits with 1, and names the rows that are wrong", async () => {
  const report = await bench(yard, join(folder, "wrong.scen"));
  assert.deepEqual([report.status, report.wrong, report.worst_ratio], [1, 2, 2]);
  assert.match(report.stderr, /wrong\.scen:3: .* says 2\.000, but the path found costs 4\.000/);
  assert.match(report.stderr, /wrong\.scen:5: .* no path was found/);
});

test("--every 2 runs rows 0 and 2", async () => {
  const report = await bench(yard, join(folder, "wrong.scen"), "--every", "2");
  assert.deepEqual([report.status, report.queries, report.worst_ratio], [0, 2, 1]);
});

test("a number with leading zeros is decimal", async () => {
  assert.equal((await bench(yard, join(folder, "right.scen"), "--every", "08")).queries, 1);
  assert.match((await bench(yard, join(folder, "right.scen"), "--every=-010")).stderr, /not -10/);
});

test("exits with 2 and names the cause of bad input", async () => {
  for (const [scenario, every, cause] of [
    ["right.scen", "0", /--every takes 1 or more/],
    ["outside.scen", "1", /outside\.scen:3/],
    ["missing.scen", "1", /missing\.scen/],
  ] as const) {
    const report = await bench(yard, join(folder, scenario), "--every", every);
    assert.equal(report.status, 2);
    assert.match(report.stderr, cause);
  }
});

test("shows a progress bar on a terminal", () => {
  const command = `'${program}' bench yard.map right.scen`;
  const screen = execFileSync("script", ["-qec", command, "/dev/null"], { cwd: folder }).toString();
  assert.match(screen, /\[#+ +\] 2 of 3 rows[\s\S]*queries +3, of which 0 wrong/);
});

for (const [family, every, costs] of [
  ["movingai", "150", []],
  ["terrain", "10", ["--cost", "r=0.5", "--cost", "g=1.5", "--cost", "m=3"]],
] as const) {
  test(`the ${family} corpus comes out optimal`, { skip: !corpus && "no corpus" }, async () => {
    const maps = readdirSync(join(corpus ?? "", family)).filter((name) => name.endsWith(".map"));
    assert.ok(maps.length > 0);
    for (const name of maps) {
      const map = join(corpus ?? "", family, name);
      const run = (...flags: string[]) => bench(map, `${map}.scen`, ...costs, ...flags);
      for (const flags of [
        [],
        ["--every", every, "--set", "search.table_megabytes=0"],
        ["--every", every, "--algorithm", "astar"],
      ]) {
        const report = await run(...flags);
        assert.deepEqual([report.status, report.wrong], [0, 0], `${name}: ${report.stderr}`);
      }
      const coarse = await run("--every", every, "--algorithm", "hierarchy");
      assert.doesNotMatch(coarse.stderr, /no path/);
      assert.ok(coarse.mean_ratio <= 1.01 && coarse.worst_ratio <= 1.1, JSON.stringify(coarse));
    }
  });
}
