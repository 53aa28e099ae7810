// The win card's texts, for the winner and for those whom they tell.

/** @import { GameController, Snapshot } from "./game-controller.js" */
/** @import { Report } from "./stakes.js" */
/** @import { Mark } from "../board/rules.js" */
import { gettext, ngettext } from "../base/i18n.js";
import { other, replay } from "../board/rules.js";
import { nameOf } from "./names.js";
import { levelRating } from "./solo-rating.js";
import { changeLabel, LEVELS, ratingLabel } from "./solo-standing.js";
import { ownMoves } from "./stakes.js";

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

/** Null if the win moved none. @param {Snapshot} game @param {Mark} side @param {Report} report */
export function ratingWon(game, side, report) {
  const [stake, { rating, rating_change }] = [report.games[game.id], game[side]];
  if (stake?.state === "counted") {
    const [figure, change] = [ratingLabel(report, stake.rating), changeLabel(Number(stake.change))];
    return { caption: gettext("Solo rating"), figure, change };
  }
  if (!rating || rating_change === null) return null;
  return { caption: gettext("Rating"), figure: "", change: changeLabel(rating_change) };
}

/** @param {Snapshot} game @param {Mark} side @param {Report} report */
export function personalBest(game, side, { games, peak, solo }) {
  const stake = games[game.id];
  if (stake?.is_quickest) {
    return ngettext(
      "Personal best: this level in %(count)s move",
      "Personal best: this level in %(count)s moves",
      ownMoves(side, game.moves.length),
    );
  }
  const hasRisen = stake?.state === "counted" && Number(stake.change) > 0;
  const isHighest = hasRisen && stake.rating === peak && Number(solo?.games) > 1;
  return isHighest ? gettext("Personal best: your highest rating yet") : "";
}

/** The first level above the opponent just beaten. @param {Snapshot} game @param {Report} report */
export function nextLevel({ id, level, matched, variant, assisted }, report) {
  if (!level || assisted) return;
  const beaten = (matched && report.games[id]?.opponent) || levelRating(level, variant);
  return LEVELS.find((one) => levelRating(one, variant) > beaten);
}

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
