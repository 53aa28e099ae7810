// The fields in which a player types a clock of their own.

import { find, setAttribute } from "../base/dom.js";
import { interleave, numberFormat } from "../base/i18n.js";
import { wholeNumber } from "./whole-number.js";

const root = find(".custom-clock");
const fields = [...root.querySelectorAll("input")];
const [formatMinutes, formatSeconds] = ["minute", "second"].map((unit) =>
  numberFormat({ style: "unit", unit, unitDisplay: "long" }),
);

/** Null if it is past the field's limits. Nothing counts as 0. @param {HTMLInputElement} field */
function numberIn({ value, dataset }) {
  const number = wholeNumber(value.trim() || "0");
  return number >= Number(dataset.least) && number <= Number(dataset.most) ? number : null;
}

/** Such as `7+2`. A slip stays as it was typed, and the server refuses it with the limits. */
export const customClock = () => fields.map((field) => numberIn(field) ?? field.value).join("+");

/** @param {string} clock */
export function setCustomClock(clock) {
  const [minutes, ...rest] = clock.split("+");
  [fields[0].value, fields[1].value] = [minutes, rest.join("+")];
}

/** Mark the fields that are wrong, and give the clock in words, or else the chip's name. */
export function checkCustomClock() {
  for (const field of fields) {
    setAttribute(field, "aria-invalid", numberIn(field) === null ? "true" : null);
  }
  const [minutes, seconds] = fields.map(numberIn);
  // The words come with the page, since every game page loads the scripts' catalogue.
  const { withIncrement = "", withoutIncrement = "", name = "" } = root.dataset;
  if (minutes === null || seconds === null) return name;
  const amounts = { minutes: formatMinutes(minutes), seconds: formatSeconds(seconds) };
  return interleave(seconds ? withIncrement : withoutIncrement, amounts).join("");
}
