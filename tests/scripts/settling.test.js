import "./page.js";
import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { letSettle, SETTLE_MS, setDisabled } from "../../games/static/base/settling.js";
import { ActionRow } from "../../games/static/play/action-row.js";
import { ActionButton } from "../../games/static/study/action-button.js";
import { controllerOf, snapshot } from "./factories.js";
import { pass } from "./page.js";

class Button {
  classList = { toggle() {} };
  #attributes = new Map();
  #listeners = [];

  getAttribute = (name) => this.#attributes.get(name) ?? null;
  setAttribute = (name, value) => this.#attributes.set(name, value);
  removeAttribute = (name) => this.#attributes.delete(name);
  toggleAttribute() {}

  addEventListener(_type, listener, options) {
    this.#listeners[options?.capture ? "unshift" : "push"](listener);
  }

  /** Whether the tap got through, to every listener and to a link's address. */
  tap() {
    const [target, event] = [new EventTarget(), new Event("click", { cancelable: true })];
    for (const listener of this.#listeners) target.addEventListener("click", listener);
    return target.dispatchEvent(event);
  }

  /** Whether it takes a tap, which must be what it tells a screen reader. */
  get isReady() {
    const isReady = this.tap();
    equal(this.getAttribute("aria-disabled"), isReady ? null : "true");
    return isReady;
  }
}

test("a button takes no tap for 600 ms, and nor do its listeners hear of one", () => {
  const [button, heard] = [new Button(), []];
  button.addEventListener("click", () => heard.push(performance.now()));
  letSettle(button);
  pass(599);
  equal(button.isReady, false);
  pass(1);
  equal(button.isReady, true);
  deepEqual(heard, [600]);
});

test("a button that changes again while it settles starts afresh", () => {
  const button = new Button();
  letSettle(button);
  pass(400);
  letSettle(button);
  pass(SETTLE_MS - 1);
  equal(button.isReady, false);
  pass(1);
  equal(button.isReady, true);
});

test("settling and being disabled do not end each other", () => {
  const button = new Button();
  letSettle(button);
  setDisabled(button, false);
  equal(button.isReady, false);
  setDisabled(button, true);
  pass(SETTLE_MS);
  equal(button.isReady, false);
  setDisabled(button, false);
  equal(button.isReady, true);
});

function actionButton() {
  const [element, done] = [new Button(), []];
  const button = new ActionButton(element);
  const show = (label) => button.render(label && { label, run: () => done.push(label) });
  const isDisabled = () => element.getAttribute("aria-disabled") === "true";
  return { show, tap: () => element.tap(), done, isDisabled };
}

test("a button with a new job takes no tap that was meant for the old one", () => {
  const { show, tap, done, isDisabled } = actionButton();
  show("Hint");
  pass(5000);
  show("Next move");
  pass(SETTLE_MS - 1);
  tap();
  equal(isDisabled(), true);
  pass(1);
  equal(isDisabled(), false);
  tap();
  deepEqual(done, ["Next move"]);
});

test("being hidden for a moment in between makes no difference", () => {
  const { show, isDisabled } = actionButton();
  show("Try again");
  show(undefined);
  pass(100);
  show("Next lesson");
  equal(isDisabled(), true);
});

test("the same job, or a place that has long been empty, needs no wait", () => {
  const { show, tap, done } = actionButton();
  show("Hint");
  show("Hint");
  tap();
  show(undefined);
  pass(SETTLE_MS);
  show("Next move");
  tap();
  deepEqual(done, ["Hint", "Next move"]);
});

const TWO = ["e5", "e1"];
const OVER = { reason: "resignation", result: "x" };
const DRAW_OFFER = { offer: "draw", offer_by: "x" };
const REMATCH_OFFER = { ...OVER, offer: "rematch", offer_by: "x" };
const ACTIONS = "takeback accept rematch draw decline review resign new".split(" ");

/** The row of O's buttons, which is drawn again for each state of the game. */
function actionRow(facts) {
  const controller = controllerOf(["o"], TWO, facts);
  const buttons = ACTIONS.map((action) => {
    const button = new Button();
    button.setAttribute("data-action", action);
    return button;
  });
  const element = { addEventListener() {}, contains() {}, querySelectorAll: () => buttons };
  const row = new ActionRow(element, controller);
  row.render();
  return {
    change(latest) {
      controller.game = snapshot(TWO, latest);
      row.render();
    },
    ready: () => ACTIONS.filter((_, index) => buttons[index].isReady),
  };
}

/** The buttons that take a tap just after the game changed from one state to another. */
function readyAtOnce(before, after) {
  const row = actionRow(before);
  row.change(after);
  return row.ready();
}

test("the buttons that a game's page opens with are ready at once", () => {
  deepEqual(actionRow({}).ready(), ["takeback", "draw", "resign"]);
});

test("a button that has just taken another's place in the row takes no tap", () => {
  deepEqual(readyAtOnce({}, DRAW_OFFER), ["resign"]);
  deepEqual(readyAtOnce(DRAW_OFFER, {}), ["resign"]);
  deepEqual(readyAtOnce(DRAW_OFFER, { ...DRAW_OFFER, offer_number: 2 }), ["resign"]);
  deepEqual(readyAtOnce({}, OVER), []);
});

test("Accept is ready at once in the place of Rematch, which means the same", () => {
  deepEqual(readyAtOnce(OVER, REMATCH_OFFER), ["accept", "new"]);
});

test("Accept waits out what was left for Rematch, however often the row is drawn", () => {
  const row = actionRow({});
  row.change(OVER);
  pass(400);
  row.change(REMATCH_OFFER);
  pass(199);
  row.change(REMATCH_OFFER);
  deepEqual(row.ready(), []);
  pass(1);
  deepEqual(row.ready(), ["accept", "new"]);
  pass(400);
  deepEqual(row.ready(), ["accept", "decline", "new"]);
});
