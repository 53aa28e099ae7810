// A chapter of the strategy guide: the positions to play, under its text.

import { find, pageData } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
/** @import { Lesson } from "./steps.js" */
import { Stage } from "./stage.js";
import { playSteps, showPlace } from "./steps.js";

/** @type {Lesson[]} */
const points = pageData("page-data");
const unsolved = new Set(points);
const stage = new Stage();
/** @type {HTMLAnchorElement} */
const onward = find("#onward");

/** @param {Lesson} point */
function begin(point) {
  showPlace(point, points);
  playSteps(stage, point, [], {
    onRight: (answers) => answers.length === point.steps.length && unsolved.delete(point),
    praise: () => praise(point),
  });
}

/** @param {Lesson} point */
function praise(point) {
  const [next] = unsolved;
  const action = next
    ? { label: gettext("Next position"), run: () => begin(next) }
    : { label: onward.dataset.label ?? "", run: () => location.assign(onward.href) };
  const actions = [{ ...action, isPrimary: true }];
  return { title: gettext("Well done"), text: point.moral, tone: "good", actions };
}

for (const [index, button] of document.querySelectorAll(".point button").entries()) {
  button.addEventListener("click", () => {
    begin(points[index]);
    find("#your-turn").scrollIntoView();
    find('.cell[tabindex="0"]').focus({ preventScroll: true });
  });
}
begin(points[0]);
