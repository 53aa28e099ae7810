// Sounds and screen-reader announcements: one of each for a change in the game.

/** @import { GameController, Snapshot } from "./game-controller.js" */
/** @import { Position } from "../board/rules.js" */
import { find } from "../base/dom.js";
import { asSentence, gettext } from "../base/i18n.js";
import { playSound } from "../base/sound.js";
import { boardOf, other } from "../board/rules.js";
import { incomingOffer, ownSide } from "./game-controller.js";
import { describePlayed } from "./move-words.js";
import { statusOf } from "./status.js";

/** @param {string} text */
export function announce(text) {
  find("#announcer").replaceChildren(text);
}

/**
 * @param {{ game: Snapshot, moves: string[], staged?: string | null }} before
 * @param {GameController} controller
 * @param {Position} position the latest one
 * @param {string} [guidance]
 */
export function announceChange(before, controller, position, guidance = "") {
  const { game, moves } = controller;
  const { headline, detail } = statusOf(controller, position);
  const news = asSentence(headline);
  const lastMove = moves.length > before.moves.length ? moves.at(-1) : undefined;
  const played = lastMove ? describePlayed(controller, position, lastMove) : "";

  if (game.id !== before.game.id) {
    announce(news);
  } else if (game.reason && !before.game.reason) {
    const lost = ownSide(controller) && game.result !== ownSide(controller);
    playSound(!game.result || game.result === "draw" ? "draw" : lost ? "loss" : "win");
    announce(`${played} ${news} ${detail}`);
  } else if (lastMove) {
    playSound(position.boards[boardOf(lastMove)] === "." ? other(position.turn) : "board");
    announce(
      [played, controller.seats.includes(position.turn) && news, guidance]
        .filter(Boolean)
        .join(" "),
    );
  } else if (moves.length < before.moves.length) {
    // Translators: The last move has been undone.
    announce([gettext("Taken back."), news].join(" "));
  } else if (controller.staged && controller.staged !== before.staged) {
    announce(`${gettext("Play %(move)s?", { move: controller.staged })} ${detail}`);
  } else if (incomingOffer(controller) && game.offer_number !== before.game.offer_number) {
    playSound("alert");
    announce(`${news} ${detail}`);
  } else if (before.game.waiting && !game.waiting) {
    playSound("alert");
    announce(news);
  }
}
