// Names the start form's chosen options while they are folded away.

import { find, setText } from "../base/dom.js";

const form = find("form.start");

function showChosen() {
  /** @type {HTMLInputElement[]} */
  const chosen = [...form.querySelectorAll("input")].filter(({ checked }) => checked);
  setText(find(".chosen", form), chosen.map(({ dataset }) => dataset.summary).join(" · "));
}

form.addEventListener("change", showChosen);
addEventListener("pageshow", showChosen);
showChosen();
