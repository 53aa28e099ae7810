// The form in which a player chooses the kind of game.

import { find, setText } from "../base/dom.js";
import { onEachShowing, recallChoice, rememberChoice } from "../base/storage.js";
import { checkCustomClock, customClock, setCustomClock } from "./custom-clock.js";

/** @typedef {Record<string, unknown>} Terms */

const [USUAL_LIVE, USUAL_DAYS] = ["5+3", "3d"];
const PHRASE_ORDER = ["rated", "variant", "clock", "side"];

/** @type {HTMLFormElement} */
const form = find("#terms");
/** @type {HTMLInputElement} */
const custom = find("[value=custom]", form);

/** @returns {Terms} */
export function terms() {
  const chosen = new FormData(form);
  if (custom.checked) chosen.set("clock", customClock());
  return { ...Object.fromEntries(chosen), rated: chosen.has("rated") };
}

/** @param {Terms} chosen */
export const isByDays = ({ clock }) => String(clock).endsWith("d");

/** For an opponent who is not here. */
export const daysTerms = () => (isByDays(terms()) ? terms() : { ...terms(), clock: USUAL_DAYS });

/** As near to those chosen as a bot can play. @param {string} [onlyVariant] @returns {Terms} */
export function botTerms(onlyVariant) {
  const chosen = terms();
  const clock = isByDays(chosen) ? USUAL_LIVE : chosen.clock;
  return { ...chosen, clock, variant: onlyVariant ?? chosen.variant, rated: false };
}

/** The label of one of the form's options. @param {string} name @param {unknown} value */
export const optionLabel = (name, value) =>
  find(`[name=${name}][value="${value}"]`, form).parentElement?.textContent ?? "";

/** @param {() => void} listener */
export const onTermsChange = (listener) => form.addEventListener("input", listener);

function render() {
  // With no clock, a rated game could be stalled.
  form.querySelector("[name=rated]")?.toggleAttribute("disabled", !new FormData(form).get("clock"));
  custom.dataset.phrase = checkCustomClock();
  const phrases = PHRASE_ORDER.map((name) =>
    form.querySelector(`[name=${name}]:checked:enabled`)?.getAttribute("data-phrase"),
  );
  setText(find("#chosen-terms"), phrases.filter(Boolean).join(" · "));
}

onEachShowing(() => {
  const lastTerms = recallChoice("terms") ?? {};
  for (const input of form.querySelectorAll("input")) {
    const last = lastTerms[input.name];
    if (typeof last === "boolean" || last === input.value) input.checked = Boolean(last);
  }
  if ("clock" in lastTerms && terms().clock !== lastTerms.clock) {
    custom.checked = true;
    setCustomClock(lastTerms.clock);
  }
  render();
});
onTermsChange(() => {
  render();
  rememberChoice("terms", terms());
});
