// The opponents that are beaten, as far as this device knows with no connection.

import { knownBeaten } from "../play/cached-report.js";
import { knownGames } from "../play/known-games.js";
import { opponentOf, opponents } from "../play/names.js";

const choices = () => opponents().map(({ choice }) => choice);

/** Those that the server told of, and the wins here that it may not have yet. From the weakest. */
export function beatenOpponents() {
  const wonHere = knownGames()
    .filter(({ game }) => game.level && !game.matched && !game.assisted)
    .filter(({ game, seats }) => game.result === seats[0])
    .map(({ game }) => opponentOf(game).choice);
  const all = [...knownBeaten(), ...wonHere];
  return choices().filter((choice) => all.includes(choice));
}

/** As `next_opponent` picks it. @param {(number | string)[]} beaten from the weakest */
export function nextOpponent(beaten) {
  const all = choices();
  const stronger = all.slice(all.indexOf(beaten.at(-1) ?? "") + 1);
  return [...stronger, ...all.reverse()].find((choice) => !beaten.includes(choice));
}
