import "./page.js";
import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { openBoard } from "../../games/static/study/saved-boards.js";

function visit(address, entry = null, lines = []) {
  const query = new URLSearchParams(address);
  const moves = query.get("moves")?.split(",") ?? [];
  const variant = query.get("variant") ?? "standard";
  const ply = query.has("ply") ? Number(query.get("ply")) : null;
  return openBoard({ variant, start: null, moves, lines, ply }, query, entry);
}

/** Opened at e5 e1, with a9 added and then the variation e2. */
function branched() {
  const { variations, keep } = visit("moves=e5,e1");
  const earlyEntry = structuredClone(keep());
  variations.play("a9");
  variations.seek(1);
  variations.play("e2");
  return { earlyEntry, entry: keep() };
}

const BOTH = [
  ["e5", "e1", "a9"],
  ["e5", "e2"],
];

for (const [way, address, played] of [
  ["its latest address", "moves=e5,e2", ["e5", "e2"]],
  ["the link that opened it", "moves=e5,e1&ply=1", ["e5"]],
  ["the menu", "", []],
]) {
  test(`a board's variations are there on returning by ${way}`, () => {
    branched();
    const { variations } = visit(address);
    deepEqual([variations.all, variations.played], [BOTH, played]);
  });
}

test("an earlier entry of the history gets the variations made since", () => {
  deepEqual(visit("moves=e5,e1", branched().earlyEntry).variations.all, BOTH);
});

test("without storage, the history's entry keeps them", () => {
  const { entry } = branched();
  window.sessionStorage = undefined;
  deepEqual(visit("moves=e5,e2", entry).variations.all, BOTH);
});

test("another line, other rules and Start afresh each get a new board, and lose no old one", () => {
  branched();
  for (const address of ["moves=a1", "moves=e5,e2&variant=most-boards", "afresh="]) {
    const { variations, keep } = visit(address);
    keep();
    deepEqual(variations.all.length, 1);
  }
  deepEqual(visit("moves=e5,e2").variations.all, BOTH);
});

test("a link's variations open on a board of their own, unless a kept one has them all", () => {
  branched();
  const others = [BOTH[0], ["e5", "e3"]];
  deepEqual(visit("moves=e5,e1,a9", null, others).variations.all, others);
  const earlier = [["e5", "e1"], BOTH[1]];
  deepEqual(visit("moves=e5,e2", null, earlier).variations.all, BOTH);
});

test("a deleted variation stays deleted at an earlier address that holds it", () => {
  const { variations, keep } = visit("moves=e5,e2", null, BOTH);
  const entry = structuredClone(keep());
  variations.removeCurrent();
  keep();
  deepEqual(visit("moves=e5,e1,a9", entry, BOTH).variations.all, [BOTH[0]]);
});
