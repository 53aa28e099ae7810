// The cards for the player's games in progress, and going to one when it starts.

import { element, find } from "../base/dom.js";
import { gettext, interleave } from "../base/i18n.js";
import { shownName } from "../base/shown-name.js";
import { playSound } from "../base/sound.js";
/** @import { Link } from "./link.js" */
/** @import { LiveGame } from "./protocol.js" */
import { signalInTitle } from "../base/tab-title.js";
import { goToGameOnce } from "../play/go-to-game.js";
import { nameTag, notice, renderList } from "./list.js";

/** @param {LiveGame} game */
const isCalling = ({ waiting, opponent_away }) => waiting && !opponent_away;

/**
 * Go to a game that starts while this page is open. One that began earlier only gets a card.
 * @param {Link} link
 * @param {string} [thisGame]
 */
export function followLiveGames(link, thisGame) {
  const place = find("[data-live-game]");
  const known = place.dataset.liveGame?.split(" ") ?? [];
  /** @type {LiveGame | undefined} */
  let calling;
  let hasClassCalls = false;
  link.on("state", ({ live_games, class_calls }) => {
    // Few are ever in a class, so the others do not download its card.
    if (class_calls.length && !hasClassCalls) {
      hasClassCalls = true;
      import("./class-calls.js").then(({ showClassCalls }) => showClassCalls(link, place));
    }
    const games = live_games.filter(({ id }) => id !== thisGame);
    const urgent = games.filter((game) => !game.waiting || isCalling(game));
    renderList(place, place.hasAttribute("data-only-urgent") ? urgent : games, returnCard);

    const wasCalling = calling;
    calling = games.find(isCalling);
    const name = calling?.opponent;
    signalInTitle("game", name ? gettext("%(name)s is waiting for you", { name }) : null);
    if (calling && !wasCalling) playSound("alert");

    const started = games.find(({ id }) => !known.includes(id));
    // A second game comes only by signing in, which is no reason to leave the first.
    if (started && live_games.length === 1) goToGameOnce(started.id);
    known.push(...games.map(({ id }) => id).filter((id) => !known.includes(id)));
  });
}

/** @param {LiveGame} game */
function returnCard(game) {
  const label = game.waiting ? gettext("Go to the game") : gettext("Return to your game");
  const link = element("a", { class: "button primary", href: `/play/${game.id}/` }, label);
  const headline = isCalling(game)
    ? gettext("%(name)s is waiting for you")
    : gettext("You are playing %(name)s");
  const detail = game.waiting
    ? gettext("It starts when you are both there.")
    : gettext("The game is still on.");
  const name = nameTag(shownName({ name: game.opponent, bot: game.opponent_is_bot }));
  return notice("alert", interleave(headline, { name }), detail, [link]);
}
