import "./page.js";

import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";

import { beatenOpponents, nextOpponent } from "../../games/static/opponents/beaten.js";
import { cacheReport } from "../../games/static/play/cached-report.js";
import { noteGame } from "../../games/static/play/known-games.js";
import { AGAINST_COMPUTER, controllerOf } from "./factories.js";

const note = (id, facts) =>
  noteGame(controllerOf(["x"], [], { ...AGAINST_COMPUTER, id, result: "x", ...facts }));

test("the device's wins join those that the server told of", () => {
  cacheReport({ strengths: {}, beaten: [3] });
  note("one", { level: 1, creature: "moth" });
  deepEqual(beatenOpponents(), ["moth", 3]);
});

test("help, a loss, a draw, Match me and a person mark nobody", () => {
  const person = { level: null, computer_side: null };
  const games = [
    { assisted: true },
    { result: "o" },
    { result: "draw" },
    { matched: true },
    person,
  ];
  for (const [index, facts] of games.entries()) note(`game${index}`, facts);
  deepEqual(beatenOpponents(), []);
});

test("the next is the one after the strongest beaten, and then the strongest left", () => {
  equal(nextOpponent([]), 1);
  equal(nextOpponent(["moth"]), 2);
  equal(nextOpponent([2, 3]), "moth");
  equal(nextOpponent([1, "moth", 2, 3]), undefined);
});
