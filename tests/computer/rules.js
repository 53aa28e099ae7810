// Puts cases to the page's rules, from standard input to standard output, in JSON.

import { json } from "node:stream/consumers";
import { legalMoves, play, replay } from "../../games/static/board/rules.js";

const perft = (position, depth) =>
  depth === 0
    ? 1
    : legalMoves(position).reduce((sum, move) => sum + perft(play(position, move), depth - 1), 0);

const kinds = {
  game({ variant, moves }) {
    let position = replay(variant, []);
    const counts = moves.split(" ").map((move) => {
      const count = legalMoves(position).length;
      position = play(position, move);
      return count;
    });
    return [counts, position.boards, position.outcome.result, position.outcome.reason];
  },

  perft: ({ variant, moves }) =>
    [1, 2, 3, 4].map((depth) => perft(replay(variant, moves.split(" ")), depth)),

  move([variant, fen, move]) {
    const next = replay(variant, [move], fen);
    return [legalMoves(next).join(" "), next.boards, next.outcome?.result ?? null];
  },
};

const cases = await json(process.stdin);
console.log(JSON.stringify(cases.map(kinds[process.argv[2]])));
