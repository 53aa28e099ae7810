// The solo rating beside the player's name, kept true to the game on show.

/** @import { Snapshot } from "./game-controller.js" */
/** @import { SoloController } from "./solo-controller.js" */
import { find, setAttribute, setHidden, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { letSettle } from "../base/settling.js";
import { amendReport, cachedReport, fetchReport } from "./solo-report-cache.js";
import { changeLabel, ratingLabel, standing } from "./solo-standing.js";
import { describeState, stateNow } from "./solo-words.js";
import { afterGame } from "./stakes.js";

/** @type {Snapshot | undefined} */
let seen;

/** Call it after each change. @param {SoloController} controller */
export function followRating(controller) {
  const [before, { game }] = [seen, controller];
  if (!game.level) return;
  seen = game;
  if (before?.id === game.id && !before.reason && controller.link === "open") {
    // The copy keeps up by itself, in case the link is lost before the server can be asked.
    if (cachedReport().games[game.id]) amendReport(afterGame(cachedReport(), game));
    if (game.reason || game.assisted !== before.assisted) fetchReport(game.id);
  }
  render(controller, Boolean(before));
}

/** @param {SoloController} controller @param {boolean} isLate */
function render(controller, isLate) {
  const report = standing();
  const badge = find(".solo-badge");
  const stake = report.games[controller.game.id];
  const state = stake && stateNow(controller, stake);
  const games = Object.entries(report.games);
  const isLeaving = state === "staked" || games.some(([, one]) => one.state === "staked");
  setHidden(find(".leaving-note"), !isLeaving);

  // A newcomer hears of it only once there is something to hear.
  const isShown = Boolean(stake && (report.solo || state !== "open"));
  if (isShown && badge.hidden && isLate) letSettle(badge);
  setHidden(badge, !isShown);
  if (!stake) return;

  const [caption, sentence] = describeState(state);
  const isSettled = state === "counted" || state === "helped";
  const change = isSettled ? stake.change : null;
  setText(find(".solo-caption", badge), caption);
  setText(find(".solo-figure", badge), ratingLabel(report, isSettled ? stake.rating : null));
  setText(find(".solo-change", badge), change === null ? "" : changeLabel(change));
  setAttribute(badge, "data-rose", Number(change) > 0 ? "" : null);
  const opponent =
    stake.opponent &&
    gettext("Your opponent in it is rated %(rating)s.", { rating: stake.opponent });
  setText(find(".solo-state"), [sentence, opponent].filter(Boolean).join(" "));
}
