// The status card's text for an opponent who is away, or who does not move.

/** @import { GameController } from "./game-controller.js" */
/** @import { Status } from "./status.js" */
import { gettext, ngettext } from "../base/i18n.js";
import { other } from "../board/rules.js";
import { absentOpponent, ownSide, seconds, untilClaim } from "./game-controller.js";
import { nameOf } from "./names.js";

export const STALL_WARNING_MS = 60_000;
/** The first seconds of an absence are left out, since a reload is not worth a warning. */
const ABSENCE_WARNING_MS = 57_000;

/** @param {GameController} controller @returns {Status | undefined} */
export function delayStatus(controller) {
  const side = ownSide(controller);
  if (!side) return;
  const [name, isAway, wait] = [
    nameOf(controller, other(side)),
    absentOpponent(controller),
    untilClaim(controller),
  ];
  const headline = isAway
    ? gettext("%(name)s is away", { name })
    : gettext("%(name)s is not moving", { name });
  if (controller.game.waiting && isAway) {
    const detail = gettext("No time runs until you are both here. The game waits for a day.");
    return { headline, detail, tone: "warning" };
  }
  if (wait === null || wait > (isAway ? ABSENCE_WARNING_MS : STALL_WARNING_MS)) return;
  return { headline, detail: claimIn(wait, Boolean(isAway)), tone: "warning" };
}

/** @param {number} ms @param {boolean} isAway */
function claimIn(ms, isAway) {
  if (!ms) return gettext("Claim the win, call it a draw, or wait for them.");
  return isAway
    ? ngettext(
        // Translators: "s" is short for seconds.
        "If they do not return, you can claim the game in %(count)s s.",
        "If they do not return, you can claim the game in %(count)s s.",
        seconds(ms),
      )
    : ngettext(
        // Translators: "s" is short for seconds.
        "If they do not move, you can claim the game in %(count)s s.",
        "If they do not move, you can claim the game in %(count)s s.",
        seconds(ms),
      );
}
