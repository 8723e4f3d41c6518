// A whole client without libraries: it draws a room from above, and walks where you click.
// From another site, open it as index.html?server=https://plaza.example.org/
const site = new URL(new URLSearchParams(location.search).get("server") ?? ".", location.href);
const status = document.querySelector("p");
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const tileSize = 16;

let welcome;
let rows = [];
let clockAhead = 0;
const players = new Map();

const socket = new WebSocket(new URL("ws", site).href.replace(/^http/, "ws"));
const send = (request) => socket.send(JSON.stringify(request));
const show = (text) => status.replaceChildren(text);

async function loadGrid() {
  const asked = welcome;
  const response = await fetch(
    new URL(`api/rooms/${encodeURIComponent(asked.room.id)}/grid`, site),
  );
  const grid = await response.json();
  if (asked === welcome) rows = grid.rows ?? [];
}

const handlers = {
  welcome(event) {
    welcome = event;
    // Behind by the message's time on the way. The protocol's ping does better.
    clockAhead = event.now - performance.now();
    players.clear();
    for (const player of event.players) players.set(player.id, player);
    canvas.width = event.room.width * tileSize;
    canvas.height = event.room.height * tileSize;
    show(`You are in ${event.room.name}. Click to walk.`);
    loadGrid();
  },
  enter: ({ player }) => players.set(player.id, player),
  leave: ({ player }) => players.delete(player),
  walk: (walk) => Object.assign(players.get(walk.player), { walk }),
  tiles: loadGrid,
  said: ({ name, text }) => show(`${name}: ${text}`),
  error: ({ message }) => show(message),
};

socket.onopen = () => send({ type: "join", name: "Canvas" });
socket.onclose = () =>
  show("Not connected. Does the server run, and listen.origins allow this page?");
socket.onmessage = ({ data }) => {
  for (const event of JSON.parse(data)) handlers[event.type]?.(event);
};
canvas.onclick = ({ offsetX, offsetY }) => {
  const to = [offsetX, offsetY].map((pixel) => Math.floor(pixel / tileSize));
  send({ type: "move", to, nearest: true });
};

function positionAt({ start, path }, time) {
  const elapsed = time - start;
  const next = path.findIndex(([, , at]) => at > elapsed);
  if (next <= 0) return path.at(next);
  const [[x0, y0, t0], [x1, y1, t1]] = path.slice(next - 1);
  const share = (elapsed - t0) / (t1 - t0);
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

function draw() {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      pen.fillStyle = row[x] === "@" ? "slategray" : "beige";
      pen.fillRect(x * tileSize, y * tileSize, tileSize - 1, tileSize - 1);
    }
  });
  for (const { id, name, walk } of players.values()) {
    const [x, y] = positionAt(walk, performance.now() + clockAhead);
    pen.fillStyle = id === welcome.you ? "crimson" : "navy";
    pen.fillRect(x * tileSize + 2, y * tileSize + 2, tileSize - 5, tileSize - 5);
    pen.fillText(name, x * tileSize, y * tileSize - 2);
  }
  requestAnimationFrame(draw);
}
draw();
