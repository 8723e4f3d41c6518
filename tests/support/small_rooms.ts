// Tiled maps without art, which are quick to draw, with one of everything that a room can have.
import type { Tile } from "@plaza/sdk";
import { folderWith } from "./plaza.ts";

const hall = [
  "..............",
  "..........###.",
  "..........#.#.",
  "..........###.",
  "..............",
  "..............",
  "..............",
  "..............",
  "..............",
];

function area(x: number, y: number, size: number, marks: object, values: object = {}) {
  const properties = Object.entries(values).map(([name, value]) => ({
    name,
    type: "string",
    value,
  }));
  return { x: x * 32, y: y * 32, width: size * 32, height: size * 32, properties, ...marks };
}

function tiledMap(rows: string[], objects: object[]): string {
  const size = { width: rows[0]?.length, height: rows.length };
  const cells = [...rows.join("")];
  const image = { image: "absent.png", imagewidth: 32, imageheight: 32, tilecount: 1, columns: 1 };
  return JSON.stringify({
    ...size,
    type: "map",
    orientation: "orthogonal",
    tilewidth: 32,
    tileheight: 32,
    tilesets: [{ firstgid: 1, name: "tiles", tilewidth: 32, tileheight: 32, ...image }],
    layers: [
      { ...size, type: "tilelayer", name: "floor", data: cells.map(() => 1) },
      { ...size, type: "tilelayer", name: "collision", data: cells.map((c) => Number(c === "#")) },
      { type: "objectgroup", name: "marks", objects: objects.map((o, i) => ({ id: i + 1, ...o })) },
    ],
  });
}

const door = (x: number, y: number, exitUrl: string) => area(x, y, 1, {}, { exitUrl });
const sideRoom = tiledMap(Array(5).fill("......"), [
  area(1, 1, 1, { class: "entry", name: "west" }),
  door(1, 1, "hall.tmj"),
]);

export const places = {
  island: [11, 2],
  seat: [7, 6],
  quiet: [12, 7],
  doors: { lounge: [2, 2], vault: [4, 2], club: [6, 2], nowhere: [8, 2] },
} satisfies Record<string, Tile | Record<string, Tile>>;

export const smallRooms = {
  maps: [
    folderWith({
      "hall.tmj": tiledMap(hall, [
        area(5, 4, 1, { class: "spawn" }),
        area(7, 6, 1, { class: "seat" }, { facing: "west" }),
        area(11, 6, 3, { class: "quiet", name: "Library" }),
        ...Object.entries(places.doors).map(([room, [x, y]]) => door(x, y, `${room}.tmj#west`)),
      ]),
      "lounge.tmj": sideRoom,
      "vault.tmj": sideRoom,
      "club.tmj": sideRoom,
    }),
  ],
  set: {
    "walk.speed": 12,
    "rooms.default": "hall",
    "rooms.vault.room.password": "sesame",
    "rooms.club.room.access": "members",
  },
};
