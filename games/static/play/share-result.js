// Sharing a win.

/** @import { GameController, Snapshot } from "./game-controller.js" */
import { gettext, ngettext } from "../base/i18n.js";
import { outbox } from "../base/player-store.js";
import { share } from "../base/share.js";
import { replay } from "../board/rules.js";
import { ownMoves } from "./game-controller.js";
import { opponentOf } from "./names.js";

/** @type {Record<string, string>} */
const SQUARES = { x: "❌", o: "⭕" };

/** A sentence, the nine boards and a link. It has no name or rating. @param {GameController} controller */
export function shareWin({ game, seats }) {
  const { boards } = replay(game.variant, game.moves, game.start);
  const squares = [...boards].map((board) => SQUARES[board] ?? "⬛");
  const rows = [0, 3, 6].map((first) => squares.slice(first, first + 3).join(""));
  // A link to a game that the server lacks would not open.
  const link = location.origin + (outbox.find(`game ${game.id}`) ? "/" : `/play/${game.id}/`);
  share([boast(game, ownMoves(seats[0], game.moves.length)), ...rows, link].join("\n"));
}

/** @param {Snapshot} game @param {number} moves */
function boast(game, moves) {
  const { level, matched, assisted } = game;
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
    "I beat %(name)s, a computer opponent, at Ultimate Tic-Tac-Toe in %(count)s move.",
    "I beat %(name)s, a computer opponent, at Ultimate Tic-Tac-Toe in %(count)s moves.",
    moves,
    { name: opponentOf(game).name },
  );
}
