import { Layout } from "./layout.ts";
import { at, block } from "./shapes.ts";

function shell(map: Layout): void {
  map.put(["boards", "more boards"], block(1, 1, 14, 12), "ground");
  map.put("chequers", block(1, 1, 7, 4), "ground");
  map.cutEdges("slab", 1);
  map.put("corner", at("0,0"));
  map.put("shelves", at("2,0 5,0 6,0"));
  map.put("menu", at("3,0"));
  map.put("wall south", at("1,0 9,0 10,0 14,0"));
  map.put("sconce south", at("7,0"));
  map.put("window south", at("8,0 13,0"));
  map.put("fireplace", at("11,0"));
  map.put("wall east", at("0,1"));
  map.put("window east", at("0,2 0,4 0,10 0,12"));
  map.put("painting east", at("0,3 0,11"));
  map.put("sconce east", at("0,5 0,9"));
  map.put("way out", at("0,6"));
  map.spawn([4, 7, 5, 9]);
  map.entry("from-square", [3, 7]);
  map.door("square.tmj#from-cafe", "west", [1, 7]);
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
  const map = new Layout("Café", [16, 14], "#43343f");
  shell(map);
  bar(map);
  readingCorner(map);
  map.put("red rug", at("11,10"), "details");
  map.tables("table", "xy", at("8,7 11,10"));
  map.tables("table", "x", at("3,11"));
  map.tables("table", "y", at("7,11"));
  map.put("piano", at("13,7"));
  map.seats("stool", "north", at("13,8"));
  map.put("potted plant", at("1,6 1,9 14,12"));
  map.put("floor lamp", at("1,12"));
  return map;
}
