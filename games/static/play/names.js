// Players' names. A snapshot's own words are English, so these come from its facts.

/** @import { GameController, Seat, Snapshot } from "./game-controller.js" */
/** @import { Mark } from "../board/rules.js" */
import { gettext, pgettext } from "../base/i18n.js";
import { ownSide } from "./game-controller.js";

/** @typedef {Record<Mark, string>} Names empty for a side that has given none */

const LEVEL_NAMES = [
  pgettext("level", "Beginner"),
  pgettext("level", "Casual"),
  // Translators: As strong as a member of a games club.
  pgettext("level", "Club"),
  pgettext("level", "Expert"),
  pgettext("level", "Master"),
];

/** @param {Snapshot} game */
export const levelName = ({ level, matched }) =>
  level && !matched ? LEVEL_NAMES[level - 1] : null;

/** @param {Snapshot} game @param {Mark} side */
export function seatName(game, side) {
  switch (game[side].stand_in) {
    case "computer":
      if (game.matched) return gettext("Computer, Match me");
      return gettext("Computer, level %(level)s", { level: Number(game.level) });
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
