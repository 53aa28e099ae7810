// The texts of a puzzle's card.

/** @import { Position } from "../board/rules.js" */
/** @import { Answer, Progress, PuzzleData } from "./puzzle.js" */
import { gettext, ngettext, pgettext } from "../base/i18n.js";
import { boardOf, boardsWon, other, play } from "../board/rules.js";
import { PLACES } from "../board/words.js";
import { dailyEarnings } from "./daily-words.js";

/**
 * @param {PuzzleData} puzzle
 * @param {Position} position its first
 * @param {Progress} progress
 * @param {boolean} [isLate] for a daily one's streak
 */
export function task(puzzle, position, progress, isLate) {
  const { title, text } = aim(puzzle, position.turn.toUpperCase());
  const count = puzzle.variant === "most-boards" ? countOf(position) : "";
  const worth = isLate ? gettext("This one does not count for your streak.") : "";
  return { title, text: joined(text, count, past(progress) || worth) };
}

/** @param {string[]} sentences */
const joined = (...sentences) => sentences.filter(Boolean).join(" ");

/** @param {PuzzleData} puzzle @param {string} side */
function aim({ task, length, missedBy }, side) {
  if (task === "save") {
    const title = gettext("%(side)s to play and save the game", { side });
    return { title, text: gettext("Only one move does not lose.") };
  }
  if (task === "improve") {
    const title = gettext("You are %(side)s: find a better move", { side });
    return { title, text: gettext("In your game, you played the yellow cell.") };
  }
  const title = ngettext(
    // Translators: %(count)s is a number of moves.
    "%(side)s to play and win in %(count)s",
    "%(side)s to play and win in %(count)s",
    Number(length),
    { side },
  );
  const text = missedBy
    ? gettext("In your game, you played the yellow cell and missed a win.")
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
  const values = answerBy(other(position.turn), line[line.length - 1]);
  return {
    title: gettext("Yes! That keeps the win"),
    text: gettext("%(side)s answers in the %(place)s board. Keep going.", values),
  };
}

/** @param {string} side @param {string} reply */
const answerBy = (side, reply) => ({ side: side.toUpperCase(), place: PLACES[boardOf(reply)] });

/**
 * What is wrong with a move.
 * @param {PuzzleData} puzzle @param {Position} position @param {string} move @param {Answer} answer
 */
export function objection({ task }, position, move, { moves: [reply], grade, why }) {
  if (grade === "unclear") {
    const title = gettext("Hard to say");
    return { title, why: gettext("There is a surer move. This try costs you nothing.") };
  }
  // Translators: The move that the player tried is not the answer.
  const title =
    grade === "inaccuracy" ? pgettext("nearly right", "Close") : gettext("Not that one");
  if (!grade) return { title, why: refutation(task, position, move, reply) };
  return { title, why: why || gettext("There is a better move.") };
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
      ? gettext("That ends the game, and %(side)s wins.", { side })
      : gettext("That ends the game, and it is a draw.");
  }
  const { outcome } = play(after, reply);
  const values = answerBy(opponent, reply);
  if (!outcome) {
    return task === "save"
      ? gettext("%(side)s answers in the %(place)s board, and has a sure way to win.", values)
      : gettext("%(side)s answers in the %(place)s board, and your sure win is gone.", values);
  }
  return outcome.result === opponent
    ? gettext("%(side)s answers in the %(place)s board, and %(side)s wins.", values)
    : gettext("%(side)s answers in the %(place)s board, and it is a draw.", values);
}

/** @param {PuzzleData} puzzle */
export const solution = ({ task }) =>
  task === "improve" ? gettext("The green cell is better") : gettext("The green cell solves it");

/** @param {PuzzleData} puzzle @param {string[]} moves */
export function hint({ task }, moves) {
  if (moves.length === 1) return gettext("Play the marked cell.");
  if (task === "save") return gettext("One of the marked cells saves it.");
  if (task === "improve") return gettext("One of the marked cells is good.");
  return gettext("One of the marked cells wins.");
}

/** @param {PuzzleData} puzzle @param {Progress} progress @param {Position} position its first */
export const reward = (puzzle, progress, position) =>
  joined(praise(puzzle, progress, position), earnings(puzzle, progress));

/** @param {PuzzleData} puzzle @param {Progress} progress @param {Position} position */
function praise({ task, source }, { line: [move] }, position) {
  if (task === "win") return source === "own" ? gettext("That is the win that got away.") : "";
  if (!move) return "";
  if (task === "improve") return gettext("You found a better move than in your game.");
  if (task !== "save") return ""; // a stock from before there were tasks
  return play(position, move).outcome
    ? gettext("That ends the game, and it is a draw.")
    : gettext("You can now hold on for a draw.");
}

/** What a failed try came to. @param {Progress} progress */
export const cost = (progress) => (progress.isScored ? points(progress) || comeback(progress) : "");

/** When an exercise of the player's own is next due. @param {Progress} progress */
function comeback({ daysToWait }) {
  if (daysToWait === undefined) return "";
  if (daysToWait === null) return gettext("You have mastered it.");
  if (daysToWait === 0) return gettext("This one comes back later today.");
  if (daysToWait === 1) return gettext("This one comes back tomorrow.");
  return ngettext(
    "This one comes back in %(count)s day.",
    "This one comes back in %(count)s days.",
    daysToWait,
  );
}

/** What solving it did for the player. @param {PuzzleData} puzzle @param {Progress} progress */
function earnings({ source }, progress) {
  if (source === "own") return comeback(progress);
  if (source === "theme") return gettext("The next one has the same theme.");
  if (source === "daily" && progress.recent) return dailyEarnings(progress);
  if (progress.isWaiting) return gettext("It is scored when the link returns.");
  if (source === "daily") return "";
  const { rating } = progress.standing;
  return [points(progress), gettext("Your rating is %(rating)s.", { rating })].join(" ");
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
