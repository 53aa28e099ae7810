// The win card's texts, for the winner and for those whom they tell.

/** @import { GameController, Snapshot } from "./game-controller.js" */
/** @import { RatingLine } from "./solo-report.js" */
/** @import { Mark } from "../board/rules.js" */
import { formatNumber, gettext, ngettext } from "../base/i18n.js";
import { other, replay } from "../board/rules.js";
import { ownMoves } from "./game-controller.js";
import { nameOf } from "./names.js";
import { matchMeLine } from "./solo-report.js";

const TOP_LEVEL = 5;
/** @type {Record<string, string>} */
const SQUARES = { x: "❌", o: "⭕" };

/** @param {GameController} controller @param {Mark} side the winner's */
export function winTitle(controller, side) {
  const { level, matched } = controller.game;
  if (matched) return gettext("You beat Match me");
  return level
    ? gettext("You beat level %(level)s", { level })
    : gettext("You beat %(name)s", { name: nameOf(controller, other(side)) });
}

/** @param {GameController} controller @param {Mark} side @returns {RatingLine | null} */
export function ratingWon(controller, side) {
  const { rating, rating_change: change } = controller.game[side];
  if (!rating || change === null) return matchMeLine(controller);
  return { caption: gettext("Rating"), figure: "", rise: `+${formatNumber(change)}` };
}

/** For Match me, the one above the nearest. @param {Snapshot} game */
export const nextLevel = ({ level, assisted }) =>
  level && !assisted && level < TOP_LEVEL ? level + 1 : null;

/** A sentence and the nine boards. It has no name or rating. @param {Snapshot} game @param {Mark} side */
export function resultText(game, side) {
  const { boards } = replay(game.variant, game.moves, game.start);
  const squares = [...boards].map((board) => SQUARES[board] ?? "⬛");
  const rows = [0, 3, 6].map((first) => squares.slice(first, first + 3).join(""));
  return [boast(game, ownMoves(side, game.moves.length)), ...rows].join("\n");
}

/** @param {Snapshot} game @param {number} moves */
function boast({ level, matched, assisted }, moves) {
  if (!level) return gettext("I won a game of Ultimate Tic-Tac-Toe.");
  if (assisted) return gettext("I beat the computer at Ultimate Tic-Tac-Toe, with some help.");
  if (matched) {
    return ngettext(
      "I beat the computer at Ultimate Tic-Tac-Toe in %(count)s move.",
      "I beat the computer at Ultimate Tic-Tac-Toe in %(count)s moves.",
      moves,
    );
  }
  return ngettext(
    "I beat level %(level)s at Ultimate Tic-Tac-Toe in %(count)s move.",
    "I beat level %(level)s at Ultimate Tic-Tac-Toe in %(count)s moves.",
    moves,
    { level },
  );
}
