// What the server says of the player's games against the computer. The page works out none of it.

/** @import { GameController, Snapshot } from "./game-controller.js" */
/** @import { Strengths } from "./cached-report.js" */
import { pageData } from "../base/dom.js";
import { asChange, formatNumber, gettext, ngettext } from "../base/i18n.js";
import { fetchJson } from "../base/requests.js";
import { cacheReport } from "./cached-report.js";
import { ownMoves } from "./game-controller.js";
import { opponentOf } from "./names.js";

/**
 * @typedef {object} Report as games/results/queries/solo.py makes it
 * @property {{ games: number, games_needed: number, rating: number | null, peak: number | null }} standing
 * @property {Strengths} strengths
 * @property {(number | string)[]} beaten
 * @property {{ id: string, rise: number, is_quickest: boolean } | null} game
 *
 * @typedef {{ caption: string, figure: string, rise?: string, progress?: number }} RatingLine
 */

/** @type {Report | null} */
let report = document.querySelector("#solo") && pageData("solo");
let requests = 0;
/** @type {Set<() => void>} */
const listeners = new Set();

/** A report comes a moment after a game's ending. @param {() => void} listener */
export const onReport = (listener) => listeners.add(listener);

/** With no link, the last one stands. @param {string} gameId */
export async function fetchReport(gameId) {
  const request = ++requests;
  const latest = await fetchJson(`/play/solo/?game=${gameId}`);
  if (!latest || request !== requests) return;
  report = latest;
  cacheReport(latest);
  for (const listener of listeners) listener();
}

/** @param {Snapshot} game */
const reportOn = ({ id }) =>
  report?.game?.id === id ? { ...report.standing, ...report.game } : null;

/**
 * Today's standing, round a game against Match me. `progress` runs from 0 to 1.
 * @param {GameController} controller
 * @returns {RatingLine | null}
 */
export function matchMeLine({ game, link }) {
  const known = game.matched && link !== "offline" && reportOn(game);
  if (!known) return null;
  if (game.assisted) return { caption: gettext("With help"), figure: gettext("Just for fun") };
  const { games: played, games_needed: needed, rating, rise } = known;
  if (rating === null) {
    const figure = ngettext(
      "%(played)s of %(count)s game",
      "%(played)s of %(count)s games",
      needed,
      { played },
    );
    return { caption: gettext("Finding your level"), figure, progress: played / needed };
  }
  const figure = formatNumber(rating);
  return { caption: gettext("Solo rating"), figure, rise: rise ? asChange(rise) : "" };
}

/** What a win has earned, if anything. @param {GameController} controller */
export function praiseFor({ game, seats }) {
  const known = reportOn(game);
  if (known?.is_quickest) {
    return ngettext(
      "Personal best: this level in %(count)s move",
      "Personal best: this level in %(count)s moves",
      ownMoves(seats[0], game.moves.length),
    );
  }
  if (game.level && !game.matched && !game.assisted) {
    // Translators: The name is that of a computer opponent, such as Owl.
    return gettext("You have beaten %(name)s.", { name: opponentOf(game).name });
  }
  const isHighest = known?.rise && known.rating === known.peak;
  return isHighest ? gettext("Personal best: your highest rating yet") : "";
}
