import { indoors } from "./indoors.ts";
import type { Layout } from "./layout.ts";
import { at, block } from "./shapes.ts";

const menu = `Today’s menu

Espresso: the shortest path to morning.
Pot of tea: the long way round.
Layer cake: one tile each.

All imaginary, and all on the house.

Sit where you like. What is said at a table stays at that table, and each takes only as many people as it has seats.`;

function shell(): Layout {
  const map = indoors("Café", {
    floor: ["boards", "more boards"],
    north: [
      "wall south",
      "shelves",
      "menu",
      "shelves",
      "shelves",
      "sconce south",
      "window south",
      "wall south",
      "wall south",
      "fireplace",
      "window south",
      "wall south",
    ],
    west: [
      "wall east",
      "window east",
      "painting east",
      "window east",
      "sconce east",
      "way out",
      "sconce east",
      "window east",
      "painting east",
      "window east",
    ],
  });
  map.put("chequers", block(1, 1, 7, 4), "ground");
  map.spawn([4, 7, 5, 9]);
  map.entry("from-square", [3, 7]);
  map.door("square.tmj#from-cafe", "west", [1, 7]);
  return map;
}

function bar(map: Layout): void {
  map.put("counter", at("4,3 6,3"));
  map.put("bare counter", at("1,3 3,3"));
  map.put("espresso counter", at("2,3"));
  map.put("cake counter", at("5,3"));
  map.seats("stool", "north", at("2,4 4,4 6,4"));
  map.put("barrel", at("1,1 1,5"));
  map.put("crate", at("2,1"));
}

function readingCorner(map: Layout): void {
  map.quietArea("Reading corner", [10, 1, 14, 5]);
  map.put("reading rug", at("12,3"), "details");
  map.put("bookcase", at("9,1 10,1"));
  map.put("floor lamp", at("14,1"));
  map.put("cat", at("13,2"));
  map.put("potted plant", at("9,5 14,6"));
  map.put("table", at("12,3"));
  map.seats("armchair south", "south", at("11,2 14,2"));
  map.seats("armchair east", "east", at("10,3 10,4"));
  map.seats("stool", "north", at("12,4"));
}

export function cafe(): Layout {
  const map = shell();
  bar(map);
  readingCorner(map);
  map.put("red rug", at("12,10"), "details");
  map.meetingTable("Middle table", "xy", [7, 7]);
  map.meetingTable("Piano table", "xy", [12, 10]);
  map.meetingTable("Window table", "x", [3, 11]);
  map.meetingTable("Table for two", "y", [7, 11]);
  map.put("piano", at("13,7"));
  map.seats("stool", "north", at("13,8"));
  map.put("potted plant", at("1,6 1,9 10,12"));
  map.put("floor lamp", at("1,12"));
  map.sign("menu board", "Menu", [7, 4], { text: menu });
  map.place("Bookcase", [9, 1, 10, 1], {
    text: "Mostly atlases, and one well-thumbed book of mazes.\n\nThe reading corner is a quiet area: what you say on the blue rug stays here.",
  });
  return map;
}
