// A file picker gives names without folders, while a map says "../tiles/indoor.tsx".

const textFile = /\.(tmx|tmj|tsx|tsj|tx|tj|json|xml)$/i;

const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** Where `reference` leads from the file at `path`. It may begin with `..`. */
function resolve(path: string, reference: string): string {
  const parts = path.split("/").slice(0, -1);
  for (const part of reference.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** The relative paths in Tiled's JSON or XML. The server, which really reads it, has the last word. */
function referencesIn(text: string): string[] {
  const values = text.matchAll(/\b(?:source|image|template)"?\s*[=:]\s*"([^"]+)"/g);
  return [...values]
    .map(([, value = ""]) => value.replace(/\\+\/?/g, "/").replaceAll("&amp;", "&"))
    .filter((value) => !value.startsWith("/") && !value.includes(":"));
}

/** Moves files that came without a folder to where the map and its tilesets look for them. */
export async function arrange<File extends Pick<Blob, "text">>(
  given: ReadonlyMap<string, File>,
  map: string,
): Promise<{ files: Map<string, File>; map: string }> {
  const files = new Map(given);
  const wanted = new Set([map]);
  const moved = new Set<string>();
  for (const path of wanted) {
    const text = textFile.test(path) ? await files.get(path)?.text() : undefined;
    for (const reference of referencesIn(text ?? "")) {
      const place = resolve(path, reference);
      const name = baseName(place);
      const loose = given.get(name);
      // A file is moved once: two of one name can't both be the one that was given.
      if (!files.has(place) && loose && !moved.has(name)) {
        files.set(place, loose);
        moved.add(name);
      }
      wanted.add(place);
    }
  }
  for (const name of moved) if (!wanted.has(name)) files.delete(name);

  // Enough folders on top that nothing lies outside the upload.
  const climbs = [...files.keys()].map((path) => path.split("/").lastIndexOf("..") + 1);
  const top = "_/".repeat(Math.max(0, ...climbs));
  return {
    files: new Map([...files].map(([path, file]) => [resolve(top, path), file])),
    map: top + map,
  };
}
