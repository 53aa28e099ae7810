// The home page and the game page, as they are with no connection.

/** @import { KnownGame } from "../play/known-games.js" */
import { element, find, setText } from "../base/dom.js";
import { gettext, ngettext } from "../base/i18n.js";
import { openPlayerStore } from "../base/player-store.js";
import { moveNumber } from "../board/move-list.js";
import { beatenOpponents, nextOpponent } from "../opponents/beaten.js";
import { firstToMove } from "../play/game-controller.js";
import { knownGames } from "../play/known-games.js";
import { seatName } from "../play/names.js";
import { keptUntil } from "../play/status.js";
import { hasUnsentMove } from "../play/unsent.js";
import { showLastOptions } from "./options.js";
import { returnWhenBack } from "./return.js";

const UNFINISHED_SHOWN = 3;

/** By when a days game's move, made with no signal, must be sent. @param {KnownGame} known */
const sendBy = ({ game, dueAt }) => (hasUnsentMove(game.id) ? dueAt : undefined);

/** @param {KnownGame} known */
function entryFor(known) {
  const { game } = known;
  const { id, computer_side, mode, moves } = game;
  const dueAt = sendBy(known);
  const kind = mode === "online" ? gettext("Online game") : gettext("Two players");
  const title = computer_side ? seatName(game, computer_side) : kind;
  const count = moveNumber(moves.length, firstToMove({ game }));
  const length = ngettext("%(count)s move", "%(count)s moves", count);
  const link = { class: "button small", href: `/play/${id}/`, "aria-describedby": `game-${id}` };
  return element(
    "li",
    {},
    element(
      "p",
      { id: `game-${id}` },
      title,
      element("br"),
      element("small", { class: "muted" }, dueAt ? keptUntil(dueAt) : length),
    ),
    element("a", link, gettext("Continue")),
  );
}

showLastOptions();
await openPlayerStore();
const going = knownGames().filter(({ game }) => !game.reason);
const begun = going.filter((known) => known.game.moves.length && !sendBy(known));
const shown = [...going.filter(sendBy), ...begun.slice(0, UNFINISHED_SHOWN)];
find(".unfinished").replaceChildren(...shown.map(entryFor));
setText(find("#unfinished-title"), ngettext("Unfinished game", "Unfinished games", shown.length));
find("#unfinished").hidden = !shown.length;

const beaten = beatenOpponents();
const next = nextOpponent(beaten);
if (beaten.length || knownGames().some(({ game }) => game.moves.length)) {
  document.querySelector(`[data-next-opponent="${next}"]`)?.removeAttribute("hidden");
}

await returnWhenBack();
