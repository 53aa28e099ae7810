import "./page.js";
import { equal } from "node:assert/strict";
import { test } from "node:test";
import { offeredActions } from "../../games/static/play/actions.js";
import { AGAINST_COMPUTER, controllerOf, seat } from "./factories.js";
import { pass } from "./page.js";

const TWO = ["e5", "e1"];
const OVER = { reason: "resignation", result: "x" };
const DRAW_OFFER = { offer: "draw", offer_by: "x" };
const REMATCH_OFFER = { ...OVER, offer: "rematch", offer_by: "x" };
const AWAY = seat("Gone", { away: true, claimable_in_ms: 0 });
const CLAIMS = "claim-win claim-draw abort";
const O_FIRST = { start: `${".".repeat(81)} o -` };

/** The buttons on show. One that cannot be used now is in brackets. */
function buttons(controller) {
  const offered = Object.entries(offeredActions(controller));
  return offered.map(([action, usable]) => (usable ? action : `(${action})`)).join(" ");
}

for (const [who, seats, moves, facts, expected] of [
  ["X before any move", ["x"], [], {}, "(takeback) (draw) abort"],
  ["X after one move", ["x"], ["e5"], {}, "takeback (draw) abort"],
  ["O after X's first move", ["o"], ["e5"], {}, "(takeback) (draw) abort"],
  ["O after starting the game", ["o"], ["e5"], O_FIRST, "takeback (draw) abort"],
  ["a player once both have moved", ["o"], TWO, {}, "takeback draw resign"],
  ["a rated player", ["x"], TWO, { rated: true }, "draw resign"],
  ["one who has made an offer", ["x"], TWO, DRAW_OFFER, "(takeback) (draw) resign"],
  ["one who has been made an offer", ["o"], TWO, DRAW_OFFER, "accept decline resign"],
  ["a spectator", [], TWO, DRAW_OFFER, "new"],
  ["a spectator at the end", [], TWO, OVER, "review new"],
  ["the owner of an import", ["x"], TWO, { ...OVER, mode: "imported" }, "review new"],
  ["a player at the end", ["x"], TWO, OVER, "rematch review new"],
  ["one who asked for a rematch", ["x"], TWO, REMATCH_OFFER, "withdraw review new"],
  ["one whose opponent has left", ["x"], TWO, { ...OVER, o: AWAY }, "(rematch) review new"],
  [
    "one who was asked by a leaver",
    ["o"],
    TWO,
    { ...REMATCH_OFFER, x: AWAY },
    "(rematch) review new",
  ],
  ["one whose opponent left on an offer", ["o"], TWO, { ...DRAW_OFFER, x: AWAY }, CLAIMS],
  ["one whose opponent stalls", ["o"], TWO, { stalled_in_ms: 0 }, CLAIMS],
  ["the staller", ["x"], TWO, { stalled_in_ms: 0, o: AWAY }, "takeback draw resign"],
  ["one who awaits an invited friend", ["x"], TWO, { waiting: true }, "takeback (draw) abort"],
  ["one who is asked for a rematch", ["o"], TWO, REMATCH_OFFER, "accept decline new"],
  ["anyone once the rematch is on", [], TWO, { ...OVER, rematch: "next" }, "follow review new"],
  ["the computer's opponent at first", ["x"], [], AGAINST_COMPUTER, "(undo) hint resign new"],
  ["one who awaits the computer", ["x"], ["e5"], AGAINST_COMPUTER, "undo (hint) resign new"],
  [
    "two players on one device",
    ["x", "o"],
    ["e5"],
    { mode: "same-device" },
    "undo hint resign new",
  ],
]) {
  test(`the buttons for ${who}`, () => equal(buttons(controllerOf(seats, moves, facts)), expected));
}

test("a game can be claimed once the opponent has been away for long enough", () => {
  const controller = controllerOf(["o"], TWO, { x: seat("Ann", { claimable_in_ms: 1000 }) });
  pass(999);
  equal(buttons(controller), "takeback draw resign");
  pass(1);
  equal(buttons(controller), CLAIMS);
});
