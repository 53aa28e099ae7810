// The texts of a puzzle's card.

/** @import { Position } from "../board/rules.js" */
/** @import { Answer, Progress, PuzzleData } from "./puzzle.js" */
import { gettext, ngettext } from "../base/i18n.js";
import { boardsWon, other, play } from "../board/rules.js";

/** @param {PuzzleData} puzzle @param {Position} position its first @param {Progress} progress */
export function task(puzzle, position, progress) {
  const { title, text } = aim(puzzle, position.turn.toUpperCase());
  const count = puzzle.variant === "most-boards" ? countOf(position) : "";
  return { title, text: joined(text, count, past(progress)) };
}

/** @param {string[]} sentences */
const joined = (...sentences) => sentences.filter(Boolean).join(" ");

/** @param {PuzzleData} puzzle @param {string} side */
function aim({ task, length, missedBy }, side) {
  const move = missedBy ?? "";
  if (task === "save") {
    const title = gettext("%(side)s to play and save the game", { side });
    return { title, text: gettext("Only one move does not lose.") };
  }
  if (task === "improve") {
    const title = gettext("%(side)s to play: find a better move", { side });
    return {
      title,
      text: gettext("In the game, %(side)s blundered with %(move)s.", { side, move }),
    };
  }
  const title = ngettext(
    // Translators: %(count)s is a number of moves.
    "%(side)s to play and win in %(count)s",
    "%(side)s to play and win in %(count)s",
    Number(length),
    { side },
  );
  const text = missedBy
    ? gettext("In the game, %(side)s played %(move)s and missed a win.", { side, move })
    : gettext("Only one move wins.");
  return { title, text };
}

/** @param {Progress} progress */
function past(progress) {
  if (progress.isSolved) return gettext("You have solved this one before.");
  return progress.isRevealed ? gettext("You have seen the solution.") : points(progress);
}

/** @param {Position} position */
function countOf(position) {
  const [x, o] = [boardsWon(position, "x"), boardsWon(position, "o")];
  // Translators: How many boards each side has won so far.
  return gettext("A line wins, or else the most boards: X has %(x)s, and O has %(o)s.", { x, o });
}

/** @param {string[]} line the moves so far @param {Position} position */
export function keepGoing(line, position) {
  const [move, reply] = line.slice(-2);
  const side = other(position.turn).toUpperCase();
  return {
    title: gettext("Yes! %(move)s keeps the win", { move }),
    // Translators: %(reply)s is the opponent's move, such as e5.
    text: gettext("%(side)s answers %(reply)s. Keep going.", { side, reply }),
  };
}

/**
 * What is wrong with a move.
 * @param {PuzzleData} puzzle @param {Position} position @param {string} move @param {Answer} answer
 */
export function objection({ task }, position, move, { moves: [reply], grade }) {
  if (grade === "unclear") {
    const why = gettext("The review could not confirm it, so it costs you nothing. Find another.");
    return { title: gettext("%(move)s is unclear", { move }), why };
  }
  if (grade === "inaccuracy") {
    const why = gettext("The review finds it an inaccuracy. There is a better move.");
    return { title: gettext("%(move)s is close", { move }), why };
  }
  // Translators: The move that the player tried is not the answer.
  const title = gettext("Not %(move)s", { move });
  if (!grade) return { title, why: refutation(task, position, move, reply) };
  const side = other(position.turn).toUpperCase();
  const verdict =
    grade === "blunder"
      ? gettext("The review finds it a blunder.")
      : gettext("The review finds it a mistake.");
  const answer = reply ? gettext("%(side)s answers %(reply)s.", { side, reply }) : "";
  return { title, why: joined(verdict, answer) };
}

/**
 * @param {PuzzleData["task"]} task
 * @param {Position} position
 * @param {string} move
 * @param {string} [reply] there is none if the move ends the game
 */
function refutation(task, position, move, reply) {
  const opponent = other(position.turn);
  const side = opponent.toUpperCase();
  const after = play(position, move);
  if (!reply) {
    return after.outcome?.result === opponent
      ? gettext("%(move)s ends the game, and %(side)s wins.", { move, side })
      : gettext("%(move)s ends the game, and it is a draw.", { move });
  }
  const { outcome } = play(after, reply);
  const values = { side, reply };
  if (!outcome) {
    return task === "save"
      ? gettext("%(side)s answers %(reply)s, and can force a win.", values)
      : gettext("%(side)s answers %(reply)s, and you can no longer force a win.", values);
  }
  return outcome.result === opponent
    ? gettext("%(side)s answers %(reply)s, and %(side)s wins.", values)
    : gettext("%(side)s answers %(reply)s, and it is a draw.", values);
}

/** @param {PuzzleData} puzzle @param {string} move */
export const solution = ({ task }, move) =>
  task === "improve"
    ? gettext("The review’s move is %(move)s", { move })
    : gettext("The solution is %(move)s", { move });

/** @param {PuzzleData} puzzle @param {string[]} moves */
export function hint({ task }, moves) {
  if (moves.length === 1) return gettext("Play %(move)s.", { move: moves[0] });
  // Translators: Adds one more cell to a list of alternatives, as in "a1 or b2 or c3".
  const cells = moves.reduce((list, move) => gettext("%(list)s or %(move)s", { list, move }));
  if (task === "save") return gettext("One of the marked cells saves it: %(cells)s.", { cells });
  if (task === "improve") return gettext("One of the marked cells is good: %(cells)s.", { cells });
  return gettext("One of the marked cells wins: %(cells)s.", { cells });
}

/** @param {PuzzleData} puzzle @param {Progress} progress @param {Position} position its first */
export const reward = (puzzle, progress, position) =>
  joined(praise(puzzle, progress, position), earnings(puzzle, progress));

/** @param {PuzzleData} puzzle @param {Progress} progress @param {Position} position */
function praise({ task, source }, { line: [move] }, position) {
  if (task === "win") return source === "own" ? gettext("That is the win that got away.") : "";
  if (!move) return "";
  if (task === "improve") return gettext("The review finds %(move)s good.", { move });
  if (task !== "save") return ""; // a stock from before there were tasks
  return play(position, move).outcome
    ? gettext("%(move)s ends the game, and it is a draw.", { move })
    : gettext("After %(move)s, best play is a draw.", { move });
}

/** What a failed try came to. @param {Progress} progress */
export const cost = (progress) => (progress.isScored ? points(progress) || comeback(progress) : "");

/** When an exercise of the player's own is next due. @param {Progress} progress */
function comeback({ daysToWait }) {
  if (daysToWait === undefined) return "";
  if (daysToWait === null) return gettext("You have mastered it.");
  if (daysToWait === 0) return gettext("It comes back later today.");
  if (daysToWait === 1) return gettext("It comes back tomorrow.");
  return ngettext(
    "It comes back in %(count)s day.",
    "It comes back in %(count)s days.",
    daysToWait,
  );
}

/** What solving it did for the player. @param {PuzzleData} puzzle @param {Progress} progress */
function earnings({ source }, progress) {
  if (source === "own") return comeback(progress);
  if (source === "theme") return gettext("The next one has the same theme.");
  if (progress.isWaiting) return gettext("It is scored when the link returns.");
  if (source === "rated") {
    const { rating } = progress.standing;
    return [points(progress), gettext("Your rating is %(rating)s.", { rating })].join(" ");
  }
  if (!progress.inStreak) return gettext("This one does not count for your streak.");
  const { streak } = progress.standing;
  return ngettext("Your streak is %(count)s day.", "Your streak is %(count)s days.", streak);
}

/** What a rated try came to, or nothing if there has been none. @param {Progress} progress */
function points({ ratingChange }) {
  if (ratingChange === null) return "";
  return ratingChange < 0
    ? ngettext(
        "Your first try lost you %(count)s point.",
        "Your first try lost you %(count)s points.",
        -ratingChange,
      )
    : ngettext(
        "Your first try won you %(count)s point.",
        "Your first try won you %(count)s points.",
        ratingChange,
      );
}
