import { Layout } from "./layout.ts";
import { at, block, oval, without } from "./shapes.ts";

function market(map: Layout): void {
  map.paint(
    "paving",
    without(block(2, 2, 17, 17), [...block(16, 16, 17, 17), ...block(2, 8, 3, 12)]),
  );
  map.paint("brick", [...block(8, 7, 12, 13), ...block(7, 8, 13, 12)]);
  map.put("fountain", at("9,9"));
  map.put("tower", at("3,3"));
  map.put("blue house", at("5,2"));
  map.put("café", at("8,2"));
  map.put("bakery", at("13,2"));
  map.put("pink house", at("2,5"));
  map.put("green house", at("2,14"));
  map.forbid([
    ...block(0, 0, 15, 1),
    ...block(0, 2, 1, 16),
    ...block(2, 2, 4, 2),
    ...at("2,3 2,4"),
  ]);
  map.hedge([...block(4, 8, 4, 8), ...block(4, 12, 4, 13)]);
  map.put(["cherry", "lime"], at("2,8 2,13"));
  map.forbid(block(2, 8, 3, 13));

  map.entry("start", [12, 12, 14, 14]);
  map.entry("from-cafe", [10, 6, 10, 6]);
  map.entry("from-park", [6, 10, 6, 10]);
  map.door("cafe.tmj#from-square", "north", [10, 5]);
  map.gate("park gate", "park.tmj#from-square", [4, 10]);

  map.tables("parasol", "x", at("14,6"));
  map.tables("table", "x", at("7,6"));
  map.put("potted plant", at("9,5 11,5"));
  map.put("fruit stall", at("6,15"));
  map.put("flower stall", at("10,16"));
  map.put("barrel", at("16,4 5,15"));
  map.put("crate", at("16,3 9,16"));
  map.put("lamp", at("7,13 13,7 17,8 17,12 12,17"));
  map.seats("bench south", "south", at("15,8 16,8"));
  map.seats("bench east", "east", at("5,12 5,13"));
  map.put("red tulips", at("14,8"));
  map.put("gold tulips", at("5,8"));
  map.put("cherry", at("17,17"));
  map.put("signpost", at("18,9"));
}

function forest(map: Layout): void {
  const floor = without(block(22, 5, 29, 15), at("22,5 29,5 22,15 29,15"));
  map.paint("forest", floor);
  map.put(
    ["pine", "pine", "fir"],
    at("23,6 25,5 27,6 29,7 22,8 25,8 28,9 23,12 26,12 29,12 24,14 28,14"),
  );
  map.put("oak", at("27,8 22,13"));
  map.scatter(["fern", "fern", "toadstools"], floor, 0.4);
  map.put("cottage", at("32,7"));
  map.put("lamp", at("21,17 32,12"));
  map.seats("bench south", "south", at("33,10"));
}

function pond(map: Layout): void {
  const island = without(block(6, 26, 9, 29), at("6,26 9,29"));
  const bridge = block(17, 28, 20, 29).map(([x, y]) => [x, y - 2] as const);
  const water = [
    ...oval(3, 22, 15, 32),
    ...block(12, 23, 18, 24),
    ...block(17, 24, 20, 31),
    ...oval(16, 29, 23, 33),
  ];
  map.paint("water", without(water, [...island, ...block(14, 26, 16, 32)]), bridge);
  map.put("deck", bridge, "details");
  map.put("far railing", at("17,25"));
  map.put("near railing", at("17,28"));
  map.put("lighthouse", at("7,27"));
  map.put("chest", at("8,28"));
  map.put("white bush", at("9,26"));
  map.put("ducks", at("11,25 20,31"));
  map.put("reeds", at("4,25 12,23 6,31 22,30 17,32 12,30"));
  map.put(["lilies", "more lilies"], at("5,24 8,23 11,28 9,31 4,28 18,31 15,24 19,32"), "details");
  map.seats("bench south", "south", at("8,21 9,21"));
  map.seats("bench east", "east", at("14,28"));
  map.put("cherry", at("5,21 14,32"));
  map.put("lamp", at("21,25 10,21"));
}

function orchard(map: Layout): void {
  map.put("apple", at("26,20 29,20 32,20 29,23 32,23"));
  map.put("fence south", [...block(26, 18, 28, 18), ...block(30, 18, 33, 18)]);
  map.put("campfire", at("29,29"));
  map.seats("stump", "south", at("29,27"));
  map.seats("stump", "east", at("27,29"));
  map.seats("stump", "north", at("29,31"));
  map.seats("stump", "west", at("31,29"));
  map.put("maple", at("33,27 25,33"));
  map.put("rock", at("33,32 23,28"));
}

export function square(): Layout {
  const map = new Layout("Town Square", [36, 36], "#bfe3ec");
  map.growLawn();
  map.cutEdges("soil");
  map.paint("meadow", [
    ...oval(24, 18, 34, 26),
    ...oval(0, 17, 9, 22),
    ...oval(7, 31, 16, 34),
    ...oval(16, 0, 24, 5),
  ]);
  map.paint("road", [
    ...without(block(20, 3, 31, 17), block(21, 4, 30, 16)),
    ...block(17, 10, 20, 11),
    ...block(31, 9, 33, 9),
    ...block(14, 17, 14, 20),
    ...block(14, 20, 23, 20),
    ...block(23, 17, 24, 27),
    ...block(15, 26, 16, 27),
    ...block(21, 26, 28, 27),
    ...oval(27, 27, 31, 31),
  ]);
  market(map);
  forest(map);
  pond(map);
  orchard(map);
  map.put(
    ["oak", "pine", "lime"],
    at(
      "0,1 1,5 0,8 1,11 0,14 4,0 8,0 12,0 15,1 18,0 21,1 24,0 27,1 30,0 33,1 34,4 0,19 1,23 0,27 1,32",
    ),
  );
  map.scatter(["bush", "rose bush", "white bush"], without(map.land, block(2, 2, 32, 32)), 0.12);
  map.scatter(["daisies", "buttercups", "poppies", "bluebells"], map.land, 0.16, "details");
  return map;
}
