// The interface of a game controller, which holds a game for the play page and takes its moves,
// whether the server or the device runs it. docs/building/game-socket.md has the snapshot.

/** @import { Mark, Variant } from "../board/rules.js" */
/** @import { LinkState } from "../base/socket.js" */
/** @import { Computer } from "../computer/computer.js" */
import { other } from "../board/rules.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} [bot]
 * @property {"computer" | "side" | "anonymous" | null} stand_in what to show in place of the name
 * @property {number | null} clock_ms
 * @property {boolean} away
 * @property {number | null} claimable_in_ms
 * @property {number} series_score
 * @property {string | null} rating
 * @property {number | null} rating_change
 *
 * @typedef {object} Snapshot
 * @property {"snapshot"} type
 * @property {string} id
 * @property {number} version
 * @property {string} mode
 * @property {Variant} variant
 * @property {string | null} start
 * @property {string[]} moves
 * @property {number} given_plies how many of them were on the board as it began
 * @property {Seat} x
 * @property {Seat} o
 * @property {Mark | null} computer_side
 * @property {number | null} level
 * @property {string | null} creature between the level and the next
 * @property {boolean} matched against Match me. The level is then the nearest one.
 * @property {boolean} assisted
 * @property {boolean} replied_on_device
 * @property {boolean} rated
 * @property {boolean} [ladder]
 * @property {number | null} days_per_move
 * @property {Mark | "draw" | null} result
 * @property {string | null} reason set exactly when the game is over
 * @property {Mark | null} running_clock
 * @property {number} clock_starts_in_ms
 * @property {number | null} abort_in_ms
 * @property {boolean} waiting
 * @property {number | null} stalled_in_ms
 * @property {number} given_back_ms
 * @property {number} outage_ms
 * @property {"draw" | "takeback" | "rematch" | null} offer
 * @property {Mark | null} offer_by
 * @property {number} offer_number
 * @property {Mark | null} offer_declined_by
 * @property {string | null} rematch
 *
 * @typedef {{ type: string } & Record<string, unknown>} Request
 *
 * @typedef {object} GameController
 * @property {Snapshot} game
 * @property {Mark[]} seats the sides that this viewer plays
 * @property {string[]} moves the game's moves, and after them any not yet confirmed
 * @property {Request[]} requests those that the server has yet to answer
 * @property {number} receivedAt when the snapshot's times were true, by performance.now()
 * @property {LinkState | "offline"} link
 * @property {string} linkProblem why the link was refused, or what the device cannot do
 * @property {boolean} [wasSignedOut] the viewer had a seat, and only watches now
 * @property {(move: string) => void} play
 * @property {(request: Request) => void} request
 * @property {Computer} [computer] this and the next two are those of a `SoloController`
 * @property {string} [praise] for a win
 * @property {(ply: number, id: string) => void} [playFrom]
 * @property {string | null} [staged] this and the rest are those of a `DaysController`
 * @property {string | null} [note]
 * @property {number} [dueAt]
 * @property {(usual: Record<string, boolean>) => Record<string, boolean>} [adjustActions]
 *
 * @typedef {object} ControllerListener
 * @property {() => void} changed
 * @property {(text: string) => void} notice
 * @property {(move: string, ply: number) => void} hint
 */

/** @param {{ game: Snapshot }} controller @returns {Mark} */
export const firstToMove = ({ game }) => (game.start?.includes(" o ") ? "o" : "x");

/** @param {GameController} controller */
export const turnOf = (controller) =>
  controller.moves.length % 2 ? other(firstToMove(controller)) : firstToMove(controller);

/** @param {Mark} side @param {number} plies from the empty board */
export const ownMoves = (side, plies) => Math.floor((plies + Number(side === "x")) / 2);

/** Whether it began at a position that was handed to it. @param {Snapshot} game */
export const isPlayedOn = (game) =>
  game.mode !== "imported" && Boolean(game.start || game.given_plies);

/** The viewer's side, if they play just one. @param {GameController} controller */
export const ownSide = ({ seats }) => (seats.length === 1 ? seats[0] : null);

/**
 * What is left now of a time in the snapshot.
 * @param {GameController} controller
 * @param {number} ms
 */
export const countedDown = (controller, ms) =>
  Math.max(0, ms - (performance.now() - controller.receivedAt));

/** @param {number} ms */
export const seconds = (ms) => Math.ceil(ms / 1000);

/**
 * How long until the viewer can claim the game, or null if they are not waiting for a move.
 * @param {GameController} controller
 */
export function untilClaim(controller) {
  const side = ownSide(controller);
  // The snapshot's times are of its own turn, and not of one that an unconfirmed move will begin.
  if (
    !side ||
    turnOf(controller) === side ||
    controller.moves.length !== controller.game.moves.length
  )
    return null;
  const waits = [controller.game[other(side)].claimable_in_ms, controller.game.stalled_in_ms];
  const known = waits.filter((ms) => ms !== null);
  return known.length ? countedDown(controller, Math.min(...known)) : null;
}

/** The opponent in an online game, if they are not on its page and should be. @param {GameController} controller */
export function absentOpponent(controller) {
  const side = controller.game.mode === "online" && ownSide(controller);
  if (!side) return null;
  const { away, stand_in } = controller.game[other(side)];
  return (away && !controller.game.days_per_move) || stand_in === "anonymous" ? other(side) : null;
}

/** The kind of offer that awaits the viewer's answer, if any does. @param {GameController} controller */
export function incomingOffer(controller) {
  const { offer, offer_by } = controller.game;
  if (!offer_by || !controller.seats.includes(other(offer_by))) return null;
  return offer === "rematch" && absentOpponent(controller) ? null : offer;
}

/** @param {string[]} start @param {string[]} whole */
export const begins = (start, whole) => start.every((move, ply) => move === whole[ply]);

/** A reply that came sooner than this would be hard to follow. */
export const COMPUTER_PACE_MS = 500;
