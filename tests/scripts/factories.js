import { readFileSync } from "node:fs";

const vectors = readFileSync(new URL("../data/games.jsonl", import.meta.url), "utf8");

/** A whole standard game, which O wins with the diagonal from the top-right board. */
export const WON_BY_O = JSON.parse(vectors.split("\n")[0]).moves.split(" ");

export const seat = (name, facts) => ({ name, stand_in: null, claimable_in_ms: null, ...facts });

/** A part of what a page is told of them. */
export const OPPONENTS = [
  { choice: 1, level: 1, name: "Snail", seat: "Computer, level 1 (Snail)", rank: "Beginner" },
  { choice: "moth", level: 1, name: "Moth", seat: "Computer (Moth)", rank: "" },
  { choice: 2, level: 2, name: "Bat", seat: "Computer, level 2 (Bat)", rank: "Casual" },
  { choice: 3, level: 3, name: "Owl", seat: "Computer, level 3 (Owl)", rank: "Club" },
];

export const AGAINST_COMPUTER = {
  mode: "computer",
  computer_side: "o",
  level: 3,
  o: seat("in English", { stand_in: "computer" }),
};

/** An online game between Ann and Bob. Unless it is given, the version counts the moves. */
export function snapshot(moves = [], facts = {}) {
  return {
    type: "snapshot",
    id: "game",
    version: moves.length,
    mode: "online",
    variant: "standard",
    start: null,
    moves,
    x: seat("Ann"),
    o: seat("Bob"),
    computer_side: null,
    level: null,
    rated: false,
    result: null,
    reason: null,
    abort_in_ms: null,
    waiting: false,
    stalled_in_ms: null,
    given_back_ms: 0,
    outage_ms: 0,
    offer: null,
    offer_by: null,
    offer_number: facts.offer ? 1 : 0,
    rematch: null,
    ...facts,
  };
}

/** A game controller as the player of `seats` sees it, with every move confirmed. */
export function controllerOf(seats, moves, facts) {
  const game = snapshot(moves, facts);
  return {
    game,
    seats,
    moves,
    requests: [],
    receivedAt: performance.now(),
    link: "open",
    linkProblem: "",
  };
}

/** A controller's listener, which keeps what it is told. */
export function recorder() {
  const heard = {
    changes: 0,
    notices: [],
    hints: [],
    changed: () => heard.changes++,
    notice: (text) => heard.notices.push(text),
    hint: (move, ply) => heard.hints.push([move, ply]),
  };
  return heard;
}
