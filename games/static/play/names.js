// Players' names. A snapshot's own words are English, so these come from its facts.

/** @import { GameController, Seat, Snapshot } from "./game-controller.js" */
/** @import { Mark } from "../board/rules.js" */
import { pageData } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { shownName } from "../base/shown-name.js";
import { ownSide } from "./game-controller.js";

/** @typedef {Record<Mark, string>} Names empty for a side that has given none */
/** @typedef {{ choice: number | string, level: number, name: string, seat: string, rank: string }} Opponent */

/** From the weakest. @returns {Opponent[]} */
export const opponents = () => pageData("opponents");

/** A game's named opponent, or the one so many steps stronger. @param {Snapshot} game */
export function opponentOf({ level, creature }, steps = 0) {
  const all = opponents();
  return all[all.findIndex(({ choice }) => choice === (creature ?? level)) + steps];
}

/** @param {Snapshot} game */
export const levelName = (game) => (game.level && !game.matched ? opponentOf(game).rank : null);

/** @param {Snapshot} game @param {Mark} side */
export const seatName = (game, side) => shownName({ ...game[side], name: plainName(game, side) });

/** Without a bot's label. @param {Snapshot} game @param {Mark} side */
export function plainName(game, side) {
  switch (game[side].stand_in) {
    case "computer":
      return game.matched ? gettext("Computer, Match me") : opponentOf(game).seat;
    case "side":
      return gettext("Player %(side)s", { side: side.toUpperCase() });
    case "anonymous":
      // Translators: In place of the name of a player who has deleted their account.
      return gettext("Anonymous");
    default:
      return game[side].name;
  }
}

/** A side's name inside a sentence. @param {GameController} controller @param {Mark} side */
export function nameOf({ game }, side) {
  const isUnnamed = game.mode === "same-device" && game[side].stand_in;
  return isUnnamed ? side.toUpperCase() : seatName(game, side);
}

/** Those that two players on one device have given, if any. @param {Snapshot} game */
export function givenNames(game) {
  const [x, o] = [game.x, game.o].map(({ name, stand_in }) => (stand_in ? "" : name));
  return game.mode === "same-device" && (x || o) ? { x, o } : undefined;
}

/** @param {Snapshot} game @param {Names} [names] @returns {Snapshot} */
export function withNames(game, names) {
  if (!names) return game;
  /** @param {Mark} side @returns {Seat} */
  const seat = (side) => ({
    ...game[side],
    name: names[side],
    stand_in: names[side] ? null : "side",
  });
  return { ...game, x: seat("x"), o: seat("o") };
}

/**
 * Which wording a sentence about a side takes. Grammar differs, so each has its own message.
 * @param {GameController} controller
 * @param {Mark} side
 */
export function roleOf(controller, side) {
  if (ownSide(controller) === side) return "you";
  return controller.game.computer_side === side ? "computer" : "named";
}
