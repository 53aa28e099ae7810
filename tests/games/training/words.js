// What a puzzle's card says of each answer of the server's, from standard input to standard output.

import { json } from "node:stream/consumers";

globalThis.document = { documentElement: { lang: "en" } };
const { replay } = await import("../../../games/static/board/rules.js");
const words = await import("../../../games/static/training/puzzle-words.js");

function said({ puzzle, step, move, answer }) {
  const position = replay(puzzle.variant, puzzle.history, puzzle.start);
  if (step === "open") return Object.values(words.task(puzzle, position, puzzle.progress));
  if (step === "hint") return [words.hint(puzzle, answer.moves)];
  if (step === "solution") return [words.solution(puzzle)];
  if (answer.isRight) return [words.reward(puzzle, answer, position)];
  return Object.values(words.objection(puzzle, position, move, answer));
}

console.log(JSON.stringify((await json(process.stdin)).map(said)));
