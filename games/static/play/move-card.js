// Folds the move list away. It starts folded on a phone, and then stays as the player left it.

import { find, setAttribute } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";

const KEY = "moves-unfolded";
const phone = matchMedia("(max-width: 47.99rem), (max-height: 30rem)");

/** @param {HTMLElement} page its board is lettered only beside the list */
export function foldMoveCard(page) {
  const toggle = find(".moves-toggle", page);
  /** @type {boolean | null} */
  let chosen = recall(KEY);
  const isUnfolded = () => chosen ?? !phone.matches;
  function render() {
    setAttribute(toggle, "aria-expanded", String(isUnfolded()));
    page.classList.toggle("shows-notation", isUnfolded());
  }
  toggle.addEventListener("click", () => {
    chosen = !isUnfolded();
    remember(KEY, chosen);
    render();
  });
  phone.addEventListener("change", render);
  render();
}
