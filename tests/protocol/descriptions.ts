// The OpenAPI and AsyncAPI files, and checks of values against the schemas in them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { parse } from "yaml";
import { top } from "../support/plaza.ts";
import type { Json } from "../support/socket.ts";

export const read = (name: string): Json =>
  parse(readFileSync(join(top, "protocol", name), "utf8"));

export const schemaFiles = readdirSync(join(top, "protocol/schema")).map((n) => `schema/${n}`);

/** Clients must let unknown fields pass, but our own server should send none that isn't described. */
function closed(_key: string, value: Json): Json {
  const isOpen = value?.type === "object" && value.properties && !value.additionalProperties;
  return isOpen ? { ...value, additionalProperties: false } : value;
}

const ajv = new Ajv({ strict: false });
for (const file of schemaFiles) {
  ajv.addSchema({ ...JSON.parse(JSON.stringify(read(file)), closed), $id: file });
}

/** The schema's references are relative to protocol/. Throws if one leads nowhere. */
export const compile = (schema: Json) => ajv.compile(schema);

export function assertFits(schema: Json, value: unknown): void {
  const fits = compile(schema);
  assert.ok(
    fits(value),
    `${ajv.errorsText(fits.errors)} in ${JSON.stringify(value).slice(0, 500)}`,
  );
}

/** The node, or what it refers to within its document. */
export function follow(document: Json, node: Json): Json {
  if (!node.$ref?.startsWith("#/")) return node;
  const steps: string[] = node.$ref.split("/").slice(1);
  return steps.reduce((at, step) => at[step] ?? assert.fail(`${node.$ref} is missing`), document);
}

export function referencesIn(node: Json): { $ref: string }[] {
  if (typeof node !== "object" || node === null) return [];
  return node.$ref ? [node] : Object.values(node).flatMap(referencesIn);
}

export function assertReferencesResolve(document: Json): void {
  for (const reference of referencesIn(document)) {
    if (reference.$ref.startsWith("#")) follow(document, reference);
    else compile(reference);
  }
}
