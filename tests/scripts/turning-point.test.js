import "./page.js";

import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";

import { findTurningPoint } from "../../games/static/play/turning-point.js";
import { controllerOf } from "./factories.js";
import { pass } from "./page.js";

const MOVES = ["e5", "e1", "a9", "i5", "e3", "c7"];
const RESIGNED = { result: "o", reason: "resignation" };
const { signal } = new AbortController();

/** With these scores for X, by the number of moves played. */
function onDevice(scores) {
  const played = ({ cells }) => cells.replaceAll(".", "").length;
  const computer = { score: async (position) => scores[played(position)] };
  const controller = { ...controllerOf(["x"], MOVES, RESIGNED), link: "offline", computer };
  return findTurningPoint(controller, signal);
}

test("the device goes back to the last good chance, past a proven draw", async () => {
  deepEqual(await onDevice({ 0: 0.6, 2: 0.7, 4: 0.5, 6: 0.1 }), {
    ply: 2,
    text: "Your last good chance was at your move in the top-left board.",
    lesson: null,
  });
});

test("a game that was given up with a good chance left has none", async () => {
  equal(await onDevice({ 0: 0.6, 2: 0.7, 4: 0.1, 6: 0.6 }), null);
});

test("with no computer on the device, the server is asked until it answers", async (t) => {
  document.cookie = "csrftoken=token";
  const answers = [{ refused: "busy", message: "" }, { done: 1 }, { turning_point: { ply: 4 } }];
  t.mock.method(globalThis, "fetch", async () => ({ ok: true, json: () => answers.shift() }));
  const found = findTurningPoint(controllerOf(["x"], MOVES, RESIGNED), signal);
  for (let poll = 0; poll < 2; poll++) {
    await new Promise(setImmediate);
    pass(1000);
  }
  deepEqual(await found, { ply: 4 });
});
