// The status card's text for a game that is over.

/** @import { GameController } from "./game-controller.js" */
/** @import { Status } from "./status.js" */
/** @import { Mark, Position } from "../board/rules.js" */
import { gettext, pgettext } from "../base/i18n.js";
import { other } from "../board/rules.js";
import { whyOver } from "../board/words.js";
import { absentOpponent, incomingOffer, ownSide } from "./game-controller.js";
import { nameOf, roleOf } from "./names.js";

/** @param {GameController} controller @param {Position} position @param {string} remark @returns {Status | undefined} */
export function endingStatus(controller, position, remark) {
  const { result, reason } = controller.game;
  if (!reason) return;
  // The board shows a winning line, so a remark may have its room.
  const how = remark && position.outcome?.line ? null : (whyOver(position) ?? whyEnded(controller));
  const why = [how, whyUnrated(controller), remark].filter(Boolean);
  const detail = rematchOffer(controller) ?? why.join(" ");
  if (!result) return { headline: gettext("No result"), detail, tone: "ended" };
  if (result === "draw") return { headline: pgettext("result", "Draw"), detail, tone: "ended" };
  const headline = {
    you: gettext("You win!"),
    computer: gettext("The computer wins"),
    named: gettext("%(name)s wins", { name: nameOf(controller, result) }),
  }[roleOf(controller, result)];
  return { headline, detail, tone: `ended ${result}` };
}

/** @param {GameController} controller */
function rematchOffer(controller) {
  const [{ offer_by }, gone] = [controller.game, absentOpponent(controller)];
  if (!offer_by) return null;
  if (incomingOffer(controller)) {
    return gettext("%(name)s asks for a rematch.", { name: nameOf(controller, offer_by) });
  }
  if (offer_by !== ownSide(controller)) return null;
  return gone
    ? gettext("You asked for a rematch, but %(name)s has left.", { name: nameOf(controller, gone) })
    : gettext("You asked for a rematch.");
}

/** @param {GameController} controller */
function whyUnrated({ game }) {
  const wasSkipped = game.rated && game.result && game.x.rating_change === null;
  return wasSkipped ? gettext("Repeated games move no rating.") : null;
}

/** @param {GameController} controller */
function whyEnded(controller) {
  const { result, reason } = controller.game;
  if (reason === "aborted") {
    return controller.moves.length < 2
      ? gettext("The game was called off before both sides had moved.")
      : gettext("The game was called off.");
  }
  // Translators: An imported record of a game has no more moves, though the game is unfinished.
  if (reason === "recorded") return gettext("The record stops here.");
  if (reason === "agreement") return gettext("Both players agreed to a draw.");
  if (!result) return gettext("Both players left the game.");
  if (result === "draw")
    return gettext("One player stopped playing, and the other called it a draw.");
  return howLost(controller, other(result));
}

/** The computer only ever loses on the board. @param {GameController} controller @param {Mark} loser */
function howLost(controller, loser) {
  const [isViewer, name] = [ownSide(controller) === loser, nameOf(controller, loser)];
  switch (controller.game.reason) {
    case "resignation":
      return isViewer ? gettext("You resigned.") : gettext("%(name)s resigned.", { name });
    case "time":
      return isViewer
        ? gettext("You ran out of time.")
        : gettext("%(name)s ran out of time.", { name });
    default:
      return isViewer
        ? gettext("You left the game.")
        : gettext("%(name)s left the game.", { name });
  }
}
