// What a player can do besides moving, and the request that each action sends.

/** @import { GameController, Request } from "./game-controller.js" */
import { other } from "../board/rules.js";
import {
  absentOpponent,
  firstToMove,
  incomingOffer,
  ownSide,
  turnOf,
  untilClaim,
} from "./game-controller.js";

/**
 * The buttons to show, in their order, each with whether it can be used now.
 * @param {GameController} controller
 * @returns {Record<string, boolean>}
 */
export function offeredActions(controller) {
  const { game, moves, seats } = controller;
  if (game.rematch) return { follow: true, review: true, new: true };
  if (controller.wasSignedOut && !game.reason) return { "sign-in": true, new: true };
  if (!seats.length || game.mode === "imported") {
    return game.reason ? { review: true, new: true } : { new: true };
  }
  if (game.reason) return afterTheGame(controller);

  const hasMoved = moves.length > (ownSide(controller) === other(firstToMove(controller)) ? 1 : 0);
  if (game.mode !== "online") {
    return { undo: hasMoved, hint: seats.includes(turnOf(controller)), resign: true, new: true };
  }
  if (untilClaim(controller) === 0) return { "claim-win": true, "claim-draw": true, abort: true };
  const underWay = moves.length >= 2 && !game.waiting;
  const leaving = { [underWay ? "resign" : "abort"]: true };
  if (incomingOffer(controller)) return { accept: true, decline: true, ...leaving };
  return {
    ...(game.rated ? {} : { takeback: hasMoved && !game.offer }),
    draw: underWay && !game.offer,
    ...leaving,
  };
}

/** @param {GameController} controller @returns {Record<string, boolean>} */
function afterTheGame(controller) {
  // Accept stands where Rematch did, so that two players who both want one get it.
  if (incomingOffer(controller)) return { accept: true, decline: true, new: true };
  const isAsking = controller.game.offer_by && controller.game.offer_by === ownSide(controller);
  return {
    ...(isAsking ? { withdraw: true } : { rematch: !absentOpponent(controller) }),
    review: true,
    new: true,
  };
}

/**
 * Each says what the player saw, so that the server refuses it if the game has moved on.
 * @param {string} action
 * @param {GameController} controller
 * @returns {Request | undefined} nothing for the buttons that are links or open a dialog
 */
export function requestFor(action, controller) {
  const { offer, offer_number: number } = controller.game;
  /** @param {string} kind */
  const ask = (kind) => ({ type: "offer", kind, number: number + 1 });
  return {
    undo: { type: "undo", ply: controller.moves.length },
    hint: { type: "hint" },
    resign: { type: "resign", side: ownSide(controller) ?? turnOf(controller) },
    abort: { type: "abort" },
    takeback: ask("takeback"),
    draw: ask("draw"),
    rematch: ask("rematch"),
    accept: { type: "accept", kind: offer, number },
    decline: { type: "decline", number },
    withdraw: { type: "decline", number },
    "claim-win": { type: "claim" },
    "claim-draw": { type: "claim", draw: true },
  }[action];
}

/**
 * What pressing a button would mean. Two buttons that mean the same may take each other's place.
 * @param {string} action
 * @param {GameController} controller
 */
export function meaningOf(action, { game }) {
  if (action !== "accept" && action !== "decline") return action;
  return action === "accept" && game.offer === "rematch"
    ? "rematch"
    : `${action} ${game.offer_number}`;
}
