// The solo rating's texts during a game against the computer.

/** @import { GameController } from "./game-controller.js" */
/** @import { Stake } from "./stakes.js" */
import { gettext } from "../base/i18n.js";
import { isLongEnough } from "./stakes.js";

/** Moves that the server has yet to confirm count too. @param {GameController} controller @param {Stake} stake */
export function stateNow({ game, moves }, { state, side }) {
  if (state !== "open" && state !== "") return state;
  if (game.assisted) return "assisted";
  if (game.reason) return state ? "short" : "unrated";
  if (!isLongEnough(side, moves.length)) return "open";
  return state ? "staked" : "unstaked";
}

/** @param {ReturnType<typeof stateNow>} state @returns {[caption: string, sentence: string]} */
export function describeState(state) {
  const [rating, unrated] = [gettext("Solo rating"), gettext("Not rated")];
  switch (state) {
    case "open":
    case "unstaked":
      return [rating, gettext("This game is not at stake.")];
    case "staked":
      return [gettext("Rating at stake"), gettext("This game is at stake.")];
    case "left":
      return [
        gettext("A loss until finished"),
        gettext("This game counts as a loss until you finish it."),
      ];
    case "helped":
      return [
        gettext("Counted as lost"),
        gettext("This game counted as a loss when you took help."),
      ];
    case "counted":
      return [rating, gettext("This game has counted.")];
    case "assisted":
      return [unrated, gettext("This game is assisted, so it does not count.")];
    case "short":
      return [unrated, gettext("This game ended before your third move, so it does not count.")];
    default:
      return [unrated, gettext("This game does not count.")];
  }
}

/**
 * What to ask before an action that costs a loss.
 * @param {string} action
 * @param {ReturnType<typeof stateNow>} state
 * @returns {[question: string, verb: string] | undefined}
 */
export function lossQuestion(action, state) {
  const isAtStake = state === "staked" || state === "left";
  if (action === "resign" && (isAtStake || state === "unstaked")) {
    const question = gettext("Resign this game? It counts as a loss for your solo rating.");
    return [question, gettext("Yes, resign")];
  }
  if (action === "hint" && isAtStake) {
    const question = gettext("With a hint, this game counts as a loss for your solo rating.");
    return [question, gettext("Use help")];
  }
  if (action === "undo" && isAtStake) {
    const question = gettext("With an undo, this game counts as a loss for your solo rating.");
    return [question, gettext("Use help")];
  }
}
