// A game's options, where the server cannot read them or remember them.

/** @import { Options } from "../play/known-games.js" */
import { randomId } from "../base/player-store.js";
import { recall } from "../base/storage.js";
import { MOVES } from "../board/rules.js";
import { opponents } from "../play/names.js";

export function showLastOptions() {
  const chosen = recall("start-options") ?? {};
  for (const radio of document.querySelectorAll("input")) {
    if (radio.type !== "radio" || chosen[radio.name] !== radio.value) continue;
    radio.checked = true;
    radio.closest(".chip")?.removeAttribute("hidden");
    radio.dispatchEvent(new Event("change", { bubbles: true }));
  }
  for (const field of document.querySelectorAll("[data-as-last]")) {
    const last = chosen[field.getAttribute("name") ?? ""];
    if (last) field.setAttribute("value", last);
  }
}

/** Anything that is not a choice is taken for the usual one. @param {URLSearchParams} form @returns {Options} */
export function optionsIn(form) {
  const all = opponents();
  const { choice, level } = all.find((one) => String(one.choice) === form.get("level")) ?? all[0];
  const id = form.get("game_id")?.match(/^[A-Za-z0-9]{12}$/)?.[0] ?? randomId();
  // As in `pick_side`, for the server may yet start this game too.
  const isO = form.get("side") === "random" ? id.charCodeAt(0) % 2 === 0 : form.get("side") === "o";
  const isComputer = form.get("mode") !== "same-device";
  const firstMove = isComputer ? MOVES.find((move) => move === form.get("move")) : undefined;
  return {
    id,
    variant: form.get("variant") === "most-boards" ? "most-boards" : "standard",
    level: isComputer ? level : null,
    creature: isComputer && typeof choice === "string" ? choice : null,
    matched: isComputer && form.get("level") === "match",
    side: isO && !firstMove ? "o" : "x",
    firstMove,
  };
}
