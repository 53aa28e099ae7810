// Settling: a button that has only just come to its place, or to its job, takes no tap.

import { setAttribute } from "./dom.js";

/** A finger that was on its way to what was there before has landed by then. */
export const SETTLE_MS = 600;

/** @type {WeakMap<Element, { since: number, timer: number, isDisabled: boolean }>} */
const states = new WeakMap();

/**
 * Ignore taps on a button or a link until it has settled.
 * @param {Element} control
 * @param {number} [since] when its job came to its place, by `performance.now()`
 */
export function letSettle(control, since = performance.now()) {
  const state = stateOf(control);
  if (since === state.since) return;
  const left = since + SETTLE_MS - performance.now();
  const settled = () => {
    state.timer = 0;
    show(control);
  };
  clearTimeout(state.timer);
  state.since = since;
  state.timer = left > 0 ? setTimeout(settled, left) : 0;
  show(control);
}

/**
 * Ignore taps for another reason, which may outlast the settling.
 * @param {Element} control
 * @param {boolean} isDisabled
 */
export function setDisabled(control, isDisabled) {
  stateOf(control).isDisabled = isDisabled;
  show(control);
}

/** @param {Element} control */
function ignoresTaps(control) {
  const { timer, isDisabled } = stateOf(control);
  return Boolean(timer) || isDisabled;
}

/** Not `disabled`, which would throw the keyboard off the button. @param {Element} control */
function show(control) {
  setAttribute(control, "aria-disabled", ignoresTaps(control) ? "true" : null);
}

/** @param {Element} control */
function stateOf(control) {
  let state = states.get(control);
  if (!state) {
    state = { since: -Infinity, timer: 0, isDisabled: false };
    states.set(control, state);
    /** @param {Event} event */
    const guard = (event) => {
      if (!ignoresTaps(control)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    control.addEventListener("click", guard, { capture: true });
  }
  return state;
}
