// The time until a puzzle comes, on a page with no board. At midnight the page is made again.

import { setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { onEachMinute, today, whenItBegins } from "./midnight.js";
import { addDays } from "./recent-days.js";
import { dayHere, madeAt } from "./time-zone.js";

const dayShown = dayHere(Date.parse(madeAt ?? ""));

function update() {
  if (today() > dayShown) return location.reload();
  for (const line of document.querySelectorAll("[data-countdown]")) {
    const day = line.getAttribute("data-countdown");
    const when = whenItBegins(day || addDays(dayShown, 1));
    // Translators: %(when)s is like "in 6 hours".
    const ofItsOwn = gettext("For you, it comes %(when)s.", { when });
    // Translators: %(when)s is like "in 6 hours".
    const ofTheNext = gettext("The next comes %(when)s.", { when });
    // A browser that refuses cookies is told of a day that has begun for it.
    setText(line, day ? (day > dayShown ? ofItsOwn : "") : ofTheNext);
  }
}

onEachMinute(update);
update();
