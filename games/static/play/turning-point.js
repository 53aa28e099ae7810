// Where a lost game turned: as its review has it, and until then as the device's computer does.

/** @import { GameController } from "./game-controller.js" */
import { gettext } from "../base/i18n.js";
import { mayDownloadComputer } from "../base/preferences.js";
import { post } from "../base/requests.js";
import { boardOf, replay } from "../board/rules.js";
import { PLACES } from "../board/words.js";

/**
 * @typedef {object} TurningPoint
 * @property {number} ply how many moves were played before it
 * @property {string} text
 * @property {{ title: string, url: string } | null} lesson
 */

/** The waits between requests for a review. The last repeats, and each one ahead skips one. */
const POLL_MS = [400, 1000, 1000, 1000, 2000, 2000, 4000];
const PASSING = ["offline", "failed", "busy", "limit"];
/** A score of exactly a half is a proven draw, which is not worth another try. */
const isGoodChance = (/** @type {number} */ score) => score >= 0.4 && score !== 0.5;

/**
 * Yields each better answer as it comes. Null means that there is none, or none is to be had.
 * @param {GameController} controller of a finished game that the viewer has lost
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<TurningPoint | null>}
 */
export async function* findTurningPoint(controller, signal) {
  const url = `/play/${controller.game.id}/review/turning-point/`;
  const estimate = () => lastGoodChance(controller, signal).catch(() => null);
  /** @type {TurningPoint | null} */
  let estimated = null;
  let hasEstimated = false;
  for (let poll = 0; controller.link !== "offline"; poll++) {
    /** @type {{ turning_point?: TurningPoint | null, ahead?: number } | { refused: string }} */
    const answer = await post(url);
    if ("refused" in answer) {
      if (!PASSING.includes(answer.refused)) break;
    } else if (answer.turning_point !== undefined) {
      return yield answer.turning_point ?? estimated;
    }
    const ahead = ("ahead" in answer && answer.ahead) || 0;
    // A review may take seconds, and longer in a crowd.
    if (!hasEstimated && poll + ahead > 0) {
      [hasEstimated, estimated] = [true, await estimate()];
      if (estimated) yield estimated;
    }
    const pause = POLL_MS[Math.min(poll + ahead, POLL_MS.length - 1)];
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (signal.aborted) return;
  }
  yield estimated ?? (await estimate());
}

/** @param {GameController} controller @param {AbortSignal} signal */
async function lastGoodChance({ game, seats, computer }, signal) {
  if (!computer || !mayDownloadComputer()) return null;
  const { variant, moves, given_plies = 0, start, reason } = game;
  // A player who gave up with a good chance still there has none to go back to.
  let isLost = reason !== "resignation";
  for (let ply = moves.length; ply >= given_plies; ply--) {
    const position = replay(variant, moves.slice(0, ply), start);
    if (position.outcome || position.turn !== seats[0]) continue;
    if (!isGoodChance(await computer.score(position, signal))) isLost = true;
    else if (!isLost) break;
    else {
      const place = PLACES[boardOf(moves[ply])];
      const text = gettext("Your last good chance was at your move in the %(place)s board.", {
        place,
      });
      return { ply, text, lesson: null };
    }
  }
  return null;
}
