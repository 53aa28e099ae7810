// The part of a solved daily puzzle's card that has the week, the next puzzle and Share.

/** @import { Progress, PuzzleData } from "./puzzle.js" */
/** @import { SolvedDays } from "./recent-days.js" */
import { element, find, setHidden, setText } from "../base/dom.js";
import { CONVENTIONS, gettext, language } from "../base/i18n.js";
import { share } from "../base/share.js";
import { resultToSend } from "./daily-words.js";
import { today, whenItBegins } from "./midnight.js";
import { addDays } from "./recent-days.js";

const DAYS_IN_STRIP = 7;

const root = find(".daily-result");
let textToShare = "";
find(".share-result").addEventListener("click", () => share(textToShare));

/** @param {boolean} isShown */
export const showResult = (isShown) => setHidden(root, !isShown);

/** @param {PuzzleData} puzzle @param {Progress} progress */
export function renderResult(puzzle, progress) {
  const { recent } = progress;
  textToShare = resultToSend(puzzle, progress, location.origin);
  renderStrip(recent?.days);
  const isTodaysLeft = String(puzzle.day) < today() && !recent?.days[today()];
  const when = whenItBegins(addDays(today(), 1));
  // Translators: %(when)s is like "in 6 hours".
  setText(find(".countdown", root), gettext("The next comes %(when)s.", { when }));
  setHidden(find(".countdown", root), isTodaysLeft);
  setHidden(find(".to-todays", root), !isTodaysLeft);
}

/** The seven days that end today. @param {SolvedDays} [days] */
function renderStrip(days) {
  const strip = find(".week", root);
  const labels = strip.dataset;
  const items = Array.from({ length: DAYS_IN_STRIP }, (_, index) => {
    const day = addDays(today(), index + 1 - DAYS_IN_STRIP);
    const solved = days?.[day];
    const label = solved ? { "on-time": labels.onTime, late: labels.late }[solved] : labels.missed;
    return element(
      "li",
      {},
      element("span", { "aria-hidden": "true" }, weekday(day, "narrow")),
      element("span", { class: `day ${solved ?? ""}` }),
      element("span", { class: "visually-hidden" }, `${weekday(day, "long")}: ${label}`),
    );
  });
  const state = JSON.stringify([today(), days]);
  if (labels.shown !== state) strip.replaceChildren(...items);
  labels.shown = state;
  setHidden(strip, !days);
}

/** @param {string} day @param {"narrow" | "long"} width */
const weekday = (day, width) =>
  new Date(day).toLocaleDateString(language, { ...CONVENTIONS, weekday: width, timeZone: "UTC" });
