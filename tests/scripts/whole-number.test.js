import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { wholeNumber } from "../../lobby/static/lobby/whole-number.js";

test("a whole number is read in any script, with what typing and pasting bring", () => {
  const typed = ["19", " 019 ", "١٩", "۱۹", "१९", "１９", "\u200f١٩\u00a0", "𝟙𝟡"];
  deepEqual(new Set(typed.map(wholeNumber)), new Set([19]));
});

test("nothing else is taken for one", () => {
  const typed = ["", " ", "1.5", "1,5", "١٫٥", "-1", "1e1", "1 9", "0x1", "½", "²", "5 min"];
  deepEqual(new Set(typed.map(wholeNumber)), new Set([Number.NaN]));
});
