// The texts of a review's details, which put notation and figures round the server's sentences.

/** @import { Mark } from "../board/rules.js" */
/** @import { Option } from "./scores.js" */
import { gettext } from "../base/i18n.js";
import { standing } from "./scores.js";

/**
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Grade
 * @typedef {{ text: string, line: string[] }} Explanation `line` is the move and its refutation
 * @typedef {Option & { grade: Grade | "unclear" | null, explanation: Explanation | null }} Verdict
 * @typedef {Verdict & { grade: Grade | null }} Played
 * @typedef {{ side: Mark, played: Played, options: Verdict[], line: string[] }} MoveReview
 * @typedef {object} Review
 * @property {Record<Mark, number | null>} accuracy
 * @property {number | null} turning_point an index into `moves`
 * @property {MoveReview[]} moves
 */

export const GRADES = {
  // Translators: The mildest of three grades of bad move: inaccuracy, mistake and blunder.
  inaccuracy: { symbol: "?!", meaning: gettext("Inaccuracy") },
  mistake: { symbol: "?", meaning: gettext("Mistake") },
  blunder: { symbol: "??", meaning: gettext("Blunder") },
};

/**
 * @param {MoveReview} move
 * @param {string} name the move with its number
 * @param {boolean} isTurningPoint
 */
export function onMove({ side, played, options }, name, isTurningPoint) {
  const [best] = options;
  if (!played.grade) {
    const [remark, tone] = remarkOn(played, options);
    const title = gettext("%(move)s · %(remark)s", { move: name, remark });
    return { title, text: standing(played, side), tone };
  }
  const { symbol, meaning } = GRADES[played.grade];
  const graded = gettext("%(move)s %(grade)s", { move: `${name} ${symbol}`, grade: meaning });
  return {
    title: isTurningPoint ? [graded, gettext("Turning point")].join(" · ") : graded,
    text: `${played.explanation?.text} ${betterWas(best)}`,
    tone: "warning",
  };
}

/** The best move at a fault is never a proven loss. @param {Option} best */
function betterWas({ move, proof }) {
  if (proof === "win") return gettext("Better was %(move)s, a proven win.", { move });
  if (proof === "draw") return gettext("Better was %(move)s, a proven draw.", { move });
  return gettext("Better was %(move)s.", { move });
}

/** On a move that is no fault, with its tone. @param {Verdict} played @param {Verdict[]} options */
function remarkOn(played, options) {
  // Translators: There was no other legal move.
  if (options.length === 1) return [gettext("Only move"), ""];
  if (options.every(({ proof }) => proof === "loss")) return [gettext("Already lost"), ""];
  if (played.proof === "loss") return [gettext("All but lost already"), ""];
  return played.score >= options[0].score
    ? [gettext("Best move"), "good"]
    : [gettext("Good move"), ""];
}

/** @param {MoveReview} move */
export function onRetry({ side, played }) {
  return {
    title: gettext("Find a better move for %(side)s", { side: side.toUpperCase() }),
    // Translators: %(move)s is the move that was played in the game.
    text: gettext("The game went %(move)s. Play something stronger on the board.", {
      move: played.move,
    }),
    tone: side,
  };
}

/** @param {MoveReview} move @param {Verdict} tried */
export function onAttempt({ side, played, options }, tried) {
  const [best] = options;
  const { move } = tried;
  if (tried.grade === "unclear") {
    const text = tried.explanation?.text ?? "";
    return { title: gettext("%(move)s is unclear", { move }), text, tone: "" };
  }
  if (tried.grade) {
    const title =
      move === played.move
        ? gettext("That was the game's move")
        : gettext("Not %(move)s", { move });
    return { title, text: `${tried.explanation?.text} ${standing(tried, side)}`, tone: "warning" };
  }
  const outlook = standing(tried, side);
  if (tried.score >= best.score) {
    return { title: gettext("Yes! %(move)s is best", { move }), text: outlook, tone: "good" };
  }
  const better = gettext("%(move)s is a shade better.", { move: best.move });
  const title = gettext("Yes! %(move)s is good", { move });
  return { title, text: `${outlook} ${better}`, tone: "good" };
}
