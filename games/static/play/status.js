// The status card's text. The first situation that applies wins.

/** @import { GameController } from "./game-controller.js" */
/** @import { Position } from "../board/rules.js" */
import { gettext, ngettext } from "../base/i18n.js";
import { localTime } from "../base/local-time.js";
import { other } from "../board/rules.js";
import { PLACES, toPlay } from "../board/words.js";
import { delayStatus, STALL_WARNING_MS } from "./delay-status.js";
import { endingStatus } from "./ending-status.js";
import {
  countedDown,
  incomingOffer,
  ownSide,
  seconds,
  turnOf,
  untilClaim,
} from "./game-controller.js";
import { describeIntended, wherePlayed } from "./move-words.js";
import { givenNames, nameOf } from "./names.js";

/** @typedef {{ headline: string, detail: string, tone: string }} Status */

/** A shorter one passes for lag, and is given back without a word. */
const NOTICED_OUTAGE_MS = 3000;

/**
 * @param {GameController} controller
 * @param {Position} position the latest one
 * @param {string} [remark] the guidance on the last move, or a word on the ending
 * @returns {Status}
 */
export function statusOf(controller, position, remark = "") {
  const status =
    stagedStatus(controller, position) ??
    linkStatus(controller) ??
    endingStatus(controller, position, remark) ??
    signedOutStatus(controller) ??
    offerStatus(controller) ??
    delayStatus(controller) ??
    turnStatus(controller, position, remark);
  const deviceProblem = controller.link === "offline" && controller.linkProblem;
  return deviceProblem ? { ...status, detail: deviceProblem } : status;
}

/** @param {GameController} controller @param {Position} position @returns {Status | undefined} */
function stagedStatus(controller, position) {
  const move = controller.staged;
  if (!move) return;
  const detail = describeIntended(controller, position, move);
  return { headline: gettext("Play this move?"), detail, tone: position.turn };
}

/** @param {GameController} controller @returns {Status | undefined} */
function linkStatus({ link, linkProblem, moves, requests, game, dueAt }) {
  if (link === "refused") {
    return { headline: gettext("Disconnected"), detail: linkProblem, tone: "warning" };
  }
  if (link !== "down" || (game.reason && !requests.length)) return;
  let detail = linkProblem || gettext("The game is saved, and carries on when the link returns.");
  if (dueAt && moves.length > game.moves.length) {
    detail = keptUntil(dueAt);
  } else if (requests.length) {
    detail = gettext("Your request is kept, and will be sent when the link returns.");
  } else if (moves.length > game.moves.length) {
    detail = gettext("Your move is kept, and will be sent when the link returns.");
  }
  return { headline: gettext("Reconnecting…"), detail, tone: "warning" };
}

/** For a days game's move, whose page may well be closed. @param {number} dueAt */
export function keptUntil(dueAt) {
  const time = localTime(new Date(dueAt).toISOString(), "time");
  return dueAt > Date.now()
    ? gettext("Your move is kept. Open this site with a connection by %(time)s to send it.", {
        time,
      })
    : gettext("Your move is kept, but it was due by %(time)s and may be too late.", { time });
}

/** @param {GameController} controller @returns {Status | undefined} */
function signedOutStatus({ wasSignedOut }) {
  if (!wasSignedOut) return;
  const detail = gettext("The game goes on. Sign in again to play it.");
  return { headline: gettext("You were signed out"), detail, tone: "warning" };
}

/** @param {GameController} controller @returns {Status | undefined} */
function offerStatus(controller) {
  const headline = offerHeadline(controller);
  if (!headline || untilClaim(controller) === 0) return;
  const detail = controller.seats.includes(turnOf(controller))
    ? gettext("Accept, decline, or just play on.")
    : gettext("Accept or decline.");
  return { headline, detail, tone: "warning" };
}

/** What the opponent is asking of the viewer, if anything. @param {GameController} controller */
export function offerHeadline(controller) {
  const [offer, { offer_by }] = [incomingOffer(controller), controller.game];
  if (!offer || !offer_by) return null;
  const name = nameOf(controller, offer_by);
  return {
    draw: gettext("%(name)s asks for a draw", { name }),
    takeback: gettext("%(name)s asks for a takeback", { name }),
    rematch: gettext("%(name)s asks for a rematch", { name }),
  }[offer];
}

/** @param {GameController} controller @param {Position} position @param {string} guidance @returns {Status} */
function turnStatus(controller, position, guidance) {
  if (position.outcome) {
    return { headline: gettext("Game over"), detail: gettext("Saving…"), tone: "" };
  }
  const detail =
    controller.note ?? pendingDetail(controller) ?? (guidance || turnDetail(controller, position));
  return { headline: turnHeadline(controller, position), detail, tone: position.turn };
}

/** @param {GameController} controller @param {Position} position */
function turnHeadline(controller, position) {
  const { turn, forcedBoard } = position;
  if (controller.game.computer_side === turn) return gettext("The computer is thinking…");
  if (!ownSide(controller))
    return toPlay(position, givenNames(controller.game)?.[turn] || undefined);
  if (ownSide(controller) !== turn)
    return gettext("%(name)s to play", { name: nameOf(controller, turn) });
  return forcedBoard === null
    ? gettext("Your turn: any open board")
    : gettext("Your turn: %(place)s board", { place: PLACES[forcedBoard] });
}

/** What matters more just now than where to play, if anything does. @param {GameController} controller */
function pendingDetail(controller) {
  const { game, moves } = controller;
  const givenBack = game.given_back_ms && Math.max(game.given_back_ms, game.outage_ms);
  if (givenBack >= NOTICED_OUTAGE_MS && !game.days_per_move) {
    return ngettext(
      // Translators: "s" is short for seconds. They were put back on a player's clock.
      "The server was down, so %(count)s s were given back.",
      "The server was down, so %(count)s s were given back.",
      seconds(givenBack),
    );
  }
  const untilStalled =
    game.stalled_in_ms === null ? Infinity : countedDown(controller, game.stalled_in_ms);
  if (untilStalled < STALL_WARNING_MS && ownSide(controller) === turnOf(controller)) {
    return untilStalled
      ? gettext("Move soon, or your opponent can claim the game.")
      : gettext("Your opponent can claim the game until you move.");
  }
  if (game.offer && game.offer_by === ownSide(controller)) return ownOffer(controller);
  if (game.waiting) return gettext("The game starts when both players are here.");
  if (game.abort_in_ms === null || game.days_per_move || moves.length !== game.moves.length)
    return null;
  return ngettext(
    // Translators: "s" is short for seconds.
    "%(count)s s for the first move, or the game is called off.",
    "%(count)s s for the first move, or the game is called off.",
    seconds(countedDown(controller, game.abort_in_ms)),
  );
}

/** An offer stops no clock. @param {GameController} controller */
function ownOffer(controller) {
  const { offer, offer_by: side, running_clock: running } = controller.game;
  const asked =
    offer === "draw" ? gettext("You asked for a draw.") : gettext("You asked for a takeback.");
  if (side !== turnOf(controller)) return `${asked} ${gettext("Waiting for an answer.")}`;
  const next = running
    ? gettext("It is still your move, and your time is running.")
    : gettext("It is still your move.");
  return `${asked} ${next}`;
}

/** @param {GameController} controller @param {Position} position */
function turnDetail(controller, { turn, forcedBoard }) {
  if (!controller.seats.length) return gettext("You are watching this game.");
  if (!controller.seats.includes(turn)) {
    return forcedBoard === null
      ? gettext("Next move: any open board.")
      : gettext("Next move: %(place)s board.", { place: PLACES[forcedBoard] });
  }
  const move = controller.moves.slice(controller.game.given_plies).at(-1);
  if (!move) return gettext("The cell you pick decides which board your opponent plays in.");
  return forcedBoard === null
    ? gettext("The last move picked a closed board, so you have a free choice.")
    : wherePlayed(controller, other(turn), move);
}
