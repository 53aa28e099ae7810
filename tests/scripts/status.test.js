import "./page.js";
import { equal, match } from "node:assert/strict";
import { test } from "node:test";
import { replay } from "../../games/static/board/rules.js";
import { describeIntended, describePlayed } from "../../games/static/play/move-words.js";
import { levelName, seatName } from "../../games/static/play/names.js";
import { statusOf } from "../../games/static/play/status.js";
import { AGAINST_COMPUTER, controllerOf, seat, snapshot, WON_BY_O } from "./factories.js";
import { pass } from "./page.js";

const TWO = ["e5", "e1"];
/** X takes the centre board with e5, which points at that same board. */
const CENTRE_TAKEN = ["e1", "a5", "e9", "i5", "e5"];
const UNNAMED = seat("in English", { stand_in: "side" });
const SAME_DEVICE = { mode: "same-device", x: UNNAMED, o: UNNAMED };

const positionOf = ({ game, moves }) => replay(game.variant, moves, game.start);

function card(controller) {
  const { headline, detail } = statusOf(controller, positionOf(controller));
  return `${headline} | ${detail}`;
}

const cardOf = (seats, moves, facts) => card(controllerOf(seats, moves, facts));

test("a player is told where to play, and why", () => {
  equal(
    cardOf(["x"], []),
    "Your turn: any open board | The cell you pick decides which board your opponent plays in.",
  );
  equal(cardOf(["x"], TWO), "Your turn: top-left board | Bob played in the centre board.");
  equal(
    cardOf(["x"], TWO, AGAINST_COMPUTER),
    "Your turn: top-left board | The computer played in the centre board.",
  );
  equal(
    cardOf(["o"], CENTRE_TAKEN),
    "Your turn: any open board | The last move picked a closed board, so you have a free choice.",
  );
  equal(
    cardOf(["x", "o"], TWO, SAME_DEVICE),
    "X to play: top-left board | O played in the centre board.",
  );
  equal(
    cardOf(["x", "o"], TWO, { ...SAME_DEVICE, x: seat("Mia") }),
    "Mia to play: top-left board | O played in the centre board.",
  );
});

test("others are told whose turn it is", () => {
  equal(cardOf(["o"], TWO), "Ann to play | Next move: top-left board.");
  equal(
    cardOf(["x"], CENTRE_TAKEN, AGAINST_COMPUTER),
    "The computer is thinking… | Next move: any open board.",
  );
  equal(cardOf([], []), "X to play: any open board | You are watching this game.");
});

test("an offer is worded for each side, and hidden from spectators", () => {
  for (const offer of ["draw", "takeback"]) {
    const facts = { offer, offer_by: "o" };
    equal(cardOf(["x"], TWO, facts), `Bob asks for a ${offer} | Accept, decline, or just play on.`);
    equal(
      cardOf(["o"], TWO, facts),
      `Ann to play | You asked for a ${offer}. Waiting for an answer.`,
    );
    equal(cardOf([], TWO, facts), "X to play: top-left board | You are watching this game.");
  }
  const facts = { result: "x", reason: "time", offer: "rematch", offer_by: "o" };
  equal(cardOf(["x"], TWO, facts), "You win! | Bob asks for a rematch.");
  equal(cardOf(["o"], TWO, facts), "Ann wins | You asked for a rematch.");
  equal(cardOf([], TWO, facts), "Ann wins | Bob ran out of time.");
});

test("whoever offers on their own turn is not told to wait", () => {
  const facts = { offer: "draw", offer_by: "x" };
  const asked = "Your turn: top-left board | You asked for a draw. It is still your move";
  equal(cardOf(["x"], TWO, facts), `${asked}.`);
  equal(
    cardOf(["x"], TWO, { ...facts, running_clock: "x" }),
    `${asked}, and your time is running.`,
  );
  equal(
    cardOf(["x"], TWO, { ...facts, stalled_in_ms: 9000 }),
    "Your turn: top-left board | Move soon, or your opponent can claim the game.",
  );
  equal(cardOf(["o"], TWO, facts), "Ann asks for a draw | Accept or decline.");
});

test("a days move that waits for a signal says by when it must arrive", () => {
  const controller = { ...controllerOf(["x"], []), link: "down", moves: ["e5"] };
  const noonOn = (year) => new Date(year, 2, 5, 12).getTime();
  match(card({ ...controller, dueAt: noonOn(2999) }), /with a connection by .*5.* 12:00/);
  match(card({ ...controller, dueAt: noonOn(1969) }), /was due by .*5.* 12:00.* too late/);
});

for (const [result, reason, expected] of [
  ["x", "resignation", "You win! | Bob resigned."],
  ["o", "resignation", "Bob wins | You resigned."],
  ["o", "time", "Bob wins | You ran out of time."],
  ["x", "abandonment", "You win! | Bob left the game."],
  ["o", "abandonment", "Bob wins | You left the game."],
  ["draw", "abandonment", "Draw | One player stopped playing, and the other called it a draw."],
  ["draw", "agreement", "Draw | Both players agreed to a draw."],
  [null, "abandonment", "No result | Both players left the game."],
  [null, "aborted", "No result | The game was called off."],
  [null, "recorded", "No result | The record stops here."],
]) {
  test(`X reads "${expected}"`, () => equal(cardOf(["x"], TWO, { result, reason }), expected));
}

test("a win on the board is announced only once the server has it", () => {
  equal(cardOf(["x"], WON_BY_O), "Game over | Saving…");
  const facts = { ...AGAINST_COMPUTER, result: "o", reason: "line" };
  equal(cardOf(["x"], WON_BY_O, facts), "The computer wins | Three boards in a line: a diagonal.");
});

test("an absence is mentioned after three seconds, and counts down", () => {
  const away = seat("Bob", { away: true, claimable_in_ms: 60_000 });
  const controller = controllerOf(["x"], [...TWO, "a9"], { o: away });
  equal(card(controller), "Bob to play | Next move: bottom-right board.");
  pass(3500);
  equal(card(controller), "Bob is away | If they do not return, you can claim the game in 57 s.");
  pass(56_500);
  equal(card(controller), "Bob is away | Claim the win, call it a draw, or wait for them.");
});

test("a stall is shown to both, and only the one who waits can claim", () => {
  const [staller, waiter] = ["x", "o"].map((side) =>
    controllerOf([side], TWO, { stalled_in_ms: 9000 }),
  );
  equal(
    card(staller),
    "Your turn: top-left board | Move soon, or your opponent can claim the game.",
  );
  equal(card(waiter), "Ann is not moving | If they do not move, you can claim the game in 9 s.");
});

test("the right to claim outranks an offer that the leaver left", () => {
  const x = seat("Ann", { away: true, claimable_in_ms: 0 });
  const controller = controllerOf(["o"], TWO, { x, offer: "draw", offer_by: "x" });
  equal(card(controller), "Ann is away | Claim the win, call it a draw, or wait for them.");
});

test("an outage is told whole, though this turn got only the end of it", () => {
  const controller = controllerOf(["x"], TWO, { given_back_ms: 3000, outage_ms: 21_000 });
  equal(
    card(controller),
    "Your turn: top-left board | The server was down, so 21 s were given back.",
  );
});

test("a rated game that moved no rating says so", () => {
  const x = seat("Ann", { rating_change: null });
  const controller = controllerOf(["x"], TWO, {
    x,
    rated: true,
    result: "x",
    reason: "resignation",
  });
  equal(card(controller), "You win! | Bob resigned. Repeated games move no rating.");
});

test("the time for a first move counts down until that move is played", () => {
  const controller = controllerOf(["x"], [], { abort_in_ms: 30_000 });
  pass(10_000);
  equal(
    card(controller),
    "Your turn: any open board | 20 s for the first move, or the game is called off.",
  );
  equal(card({ ...controller, moves: ["e5"] }), "Bob to play | Next move: centre board.");
});

test("the computer is not said to have played a move that the game was given", () => {
  equal(
    cardOf(["x"], TWO, { ...AGAINST_COMPUTER, given_plies: 2 }),
    "Your turn: top-left board | The cell you pick decides which board your opponent plays in.",
  );
});

test("time given back is explained", () => {
  equal(
    cardOf(["o"], TWO, { given_back_ms: 7200 }),
    "Ann to play | The server was down, so 8 s were given back.",
  );
});

test("a short stall is given back without a word", () => {
  equal(cardOf(["o"], TWO, { given_back_ms: 1200, outage_ms: 1200 }), cardOf(["o"], TWO, {}));
});

test("a lost link comes first, unless the game is over", () => {
  const controller = { ...controllerOf(["x"], []), link: "down" };
  equal(
    card(controller),
    "Reconnecting… | The game is saved, and carries on when the link returns.",
  );
  equal(
    card({ ...controller, moves: ["e5"] }),
    "Reconnecting… | Your move is kept, and will be sent when the link returns.",
  );
  equal(
    card({ ...controller, link: "refused", linkProblem: "Too many." }),
    "Disconnected | Too many.",
  );
  const game = snapshot([], { result: "x", reason: "time" });
  equal(card({ ...controller, game }), "You win! | Bob ran out of time.");
});

test("stand-ins and levels are worded from facts, not from the snapshot's English", () => {
  const game = snapshot([], { ...AGAINST_COMPUTER, x: seat("", { stand_in: "anonymous" }) });
  equal(seatName(game, "x"), "Anonymous");
  equal(seatName(game, "o"), "Computer, level 3 (Owl)");
  equal(levelName(game), "Club");
  equal(seatName({ ...game, level: 1, creature: "moth" }, "o"), "Computer (Moth)");
});

test("a move that closes a board says so", () => {
  const told = (controller) => describePlayed(controller, positionOf(controller), "e5");
  equal(told(controllerOf(["x"], ["e5"])), "You played e5.");
  equal(told(controllerOf(["x"], CENTRE_TAKEN)), "You played e5, and took the centre board.");
  equal(told(controllerOf(["o"], CENTRE_TAKEN)), "Ann played e5, and took the centre board.");
  const start = `${".".repeat(36)}xoxx.ooxo${".".repeat(36)} x 5`;
  equal(told(controllerOf(["x"], ["e5"], { start })), "You played e5, and tied the centre board.");
});

test("a preview says where the opponent goes", () => {
  function preview(moves, facts) {
    const controller = controllerOf(["x"], moves.slice(0, -1), facts);
    return describeIntended(controller, positionOf(controller), moves.at(-1));
  }
  equal(preview(["e3"]), "This move sends Bob to the top-right board.");
  equal(preview(["e3"], AGAINST_COMPUTER), "This move sends the computer to the top-right board.");
  equal(preview(CENTRE_TAKEN), "This move takes the board and gives Bob a free choice.");
  equal(
    preview(CENTRE_TAKEN, AGAINST_COMPUTER),
    "This move takes the board and gives the computer a free choice.",
  );
  equal(preview(WON_BY_O), "This move wins the game.");
});
