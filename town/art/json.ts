import { writeFileSync } from "node:fs";

/** Writes indented JSON, with each list of numbers on one line. */
export function writeJson(file: URL, value: unknown): void {
  const text = JSON.stringify(value, null, 2).replaceAll(/\[[\d\s,]+\]/g, (list) =>
    list.replaceAll(/\s/g, ""),
  );
  writeFileSync(file, `${text}\n`);
}
