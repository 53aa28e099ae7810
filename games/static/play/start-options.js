// Names the start form's chosen options while they are folded away.

import { find, setText } from "../base/dom.js";

const form = find("form.start");

function showChosen() {
  /** @type {HTMLInputElement[]} */
  const chosen = [...form.querySelectorAll("input")].filter(({ checked }) => checked);
  const words = chosen.map(({ dataset }) => dataset.summary).filter(Boolean);
  setText(find(".chosen", form), words.join(" · "));
}

form.addEventListener("change", showChosen);
addEventListener("pageshow", showChosen);
showChosen();
