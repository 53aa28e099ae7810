// How long each move took, beside it in the list of moves.

import { element, find } from "../base/dom.js";

/** Call it once the list has its moves. @param {string[]} times in words, or empty if not known */
export function showMoveTimes(times) {
  const list = find(".moves");
  if (list.classList.contains("timed") || !times.some(Boolean)) return;
  list.classList.add("timed");
  for (const [ply, button] of list.querySelectorAll("button").entries()) {
    button.after(element("small", { class: "move-time" }, element("bdi", {}, times[ply])));
  }
}
