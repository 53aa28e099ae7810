import "./page.js";

import { deepEqual } from "node:assert/strict";
import { test } from "node:test";

import { findTurningPoint } from "../../games/static/play/turning-point.js";
import { controllerOf } from "./factories.js";
import { pass } from "./page.js";

const MOVES = ["e5", "e1", "a9", "i5", "e3", "c7"];
const RESIGNED = { result: "o", reason: "resignation" };
const { signal } = new AbortController();

/** X's, by the number of moves played. */
const SLID_AWAY = { 0: 0.6, 2: 0.7, 4: 0.5, 6: 0.1 };
const LAST_CHANCE = {
  ply: 2,
  text: "Your last good chance was at your move in the top-left board.",
  lesson: null,
};

function computerWith(scores) {
  return { score: async ({ cells }) => scores[cells.replaceAll(".", "").length] };
}

async function allFound(facts) {
  const [controller, found] = [{ ...controllerOf(["x"], MOVES, RESIGNED), ...facts }, []];
  for await (const one of findTurningPoint(controller, signal)) found.push(one);
  return found;
}

async function askingASlowServer(t, facts) {
  Object.assign(document, { cookie: "csrftoken=token" });
  const answers = [{ refused: "busy", message: "" }, { done: 1 }, { turning_point: { ply: 4 } }];
  t.mock.method(globalThis, "fetch", async () => ({ ok: true, json: () => answers.shift() }));
  const found = allFound(facts);
  for (let poll = 0; poll < 2; poll++) {
    await new Promise(setImmediate);
    pass(1000);
  }
  return found;
}

test("the device goes back to the last good chance, past a proven draw", async () => {
  deepEqual(await allFound({ link: "offline", computer: computerWith(SLID_AWAY) }), [LAST_CHANCE]);
});

test("a game that was given up with a good chance left has none", async () => {
  const computer = computerWith({ ...SLID_AWAY, 6: 0.6 });
  deepEqual(await allFound({ link: "offline", computer }), [null]);
});

test("the server is asked until it answers", async (t) => {
  deepEqual(await askingASlowServer(t, {}), [{ ply: 4 }]);
});

test("the device's answer stands until the review's comes", async (t) => {
  const found = await askingASlowServer(t, { computer: computerWith(SLID_AWAY) });
  deepEqual(found, [LAST_CHANCE, { ply: 4 }]);
});
