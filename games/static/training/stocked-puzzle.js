// Fills in the puzzle page that stands in for the server's.

/** @import { PuzzleData } from "./puzzle.js" */
import { find, setAttribute, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { localTime } from "../base/local-time.js";
import { returnToServer, serverIsBack } from "../base/offline.js";
import { rulesName } from "../board/words.js";
import { today } from "./midnight.js";
import { Stage } from "./stage.js";
import { dayAskedFor, stockedPuzzle } from "./stock.js";

/** If there is none, the page says so, and this never resolves. @returns {Promise<PuzzleData>} */
export function fromStock() {
  return new Promise((resolve) => {
    const puzzle = stockedPuzzle(location.pathname, today());
    const isDaily = Boolean(puzzle?.day ?? dayAskedFor(location.pathname, today()));
    for (const chip of document.querySelectorAll("[data-source]")) {
      const isChosen = chip.getAttribute("data-source") === (isDaily ? "daily" : "rated");
      setAttribute(chip, "aria-current", isChosen ? "true" : null);
    }
    if (!puzzle) return waitForMore(isDaily);
    history.replaceState(null, "", puzzle.url);
    find("[data-standing=rating]").parentElement?.classList.toggle("detail", isDaily);
    setText(find(".kicker"), [nameOf(puzzle), rulesName(puzzle.variant)].join(" · "));
    resolve(puzzle);
  });
}

/** @param {PuzzleData} puzzle */
function nameOf({ number, day, rating }) {
  if (number) return gettext("Daily puzzle %(number)s", { number });
  if (day) return gettext("Daily, %(date)s", { date: localTime(`${day}T12:00`, "day") });
  // Translators: How hard the puzzle is.
  return gettext("Rated %(rating)s", { rating: Number(rating) });
}

/** @param {boolean} isDaily */
function waitForMore(isDaily) {
  const title = isDaily
    ? gettext("That day’s puzzle is not on this device")
    : gettext("No puzzles are left on this device");
  const text = gettext("More arrive when the link returns. This page will open one by itself.");
  new Stage().show({ variant: "standard", moves: [], card: { title, text, tone: "warning" } });
  find(".standing").hidden = true;
  serverIsBack().then(returnToServer);
}
