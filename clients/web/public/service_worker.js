// Lets the installed page open while the server is away, if only to say so. The network always
// comes first, so a new version is never held back.
// The scripts are kept together, since those of different versions don't fit each other.
const files = ["./", "game.css", "game.js", "shared.js", "stage.js"];
const shell = files.map((file) => new URL(file, location.href).href);
const openCache = () => caches.open(`plaza:${registration.scope}`);

addEventListener("install", (event) => {
  event.waitUntil(
    openCache()
      .then((cache) => cache.addAll(shell))
      .then(() => skipWaiting()),
  );
});

addEventListener("fetch", (event) => {
  const [file] = event.request.url.split(/[?#]/);
  if (shell.includes(file)) event.respondWith(freshOrKept(event.request, file));
});

async function freshOrKept(request, file) {
  const cache = await openCache();
  try {
    const response = await fetch(request);
    // A full disk must not keep the page from loading.
    if (response.ok) cache.put(file, response.clone()).catch(() => {});
    // A proxy answers like this for a server that is away.
    return response.status >= 500 ? ((await cache.match(file)) ?? response) : response;
  } catch {
    return (await cache.match(file)) ?? Response.error();
  }
}
