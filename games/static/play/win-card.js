// The card that celebrates a win. It lies over the foot of the finished board, so that nothing else moves.

/** @import { GameController, Snapshot } from "./game-controller.js" */
/** @import { Mark } from "../board/rules.js" */
import { element, find, setHidden, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { outbox } from "../base/player-store.js";
import { letSettle } from "../base/settling.js";
import { remember } from "../base/storage.js";
import { ownSide } from "./game-controller.js";
import { shareResult } from "./share-result.js";
import { onReport, personalBest } from "./solo-report.js";
import { nextLevel, ratingWon, resultText, winTitle } from "./win-facts.js";

/** The winning line is seen first. */
const PAUSE_MS = 900;

const styles = element("link", {
  rel: "stylesheet",
  href: String(new URL("./win-card.css", import.meta.url)),
});
const styled = new Promise((resolve) => styles.addEventListener("load", resolve));
document.head.append(styles);

let showing = new AbortController();
let refresh = () => {};
onReport(() => refresh());

/** If the viewer has won. @param {GameController} controller */
export async function celebrate(controller) {
  const [{ game }, side] = [controller, ownSide(controller)];
  if (!side || game.result !== side) return;
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  // A game that was won offline is loaded again when the link returns.
  remember("moment", game.id, "sessionStorage");
  find(".move-card").addEventListener("click", dismiss, { signal });
  addEventListener(
    "keydown",
    ({ key }) => /^(Escape|Arrow)/.test(key) && !isAsking() && dismiss(),
    { signal },
  );
  await Promise.all([styled, new Promise((resolve) => setTimeout(resolve, PAUSE_MS))]);
  if (signal.aborted || controller.game.id !== game.id) return;

  const card = cardFor(controller, side);
  find(".board-frame").after(card);
  for (const button of card.querySelectorAll("button")) letSettle(button);
  find(".board-frame").addEventListener("pointerdown", dismiss, { signal });
  signal.addEventListener("abort", () => card.remove());
  refresh = () => fillIn(card, controller, side);
  refresh();
}

const isAsking = () => Boolean(document.querySelector("dialog[open]"));

function dismiss() {
  if (document.activeElement?.closest(".win-card")) find(".actions > :not([hidden])").focus();
  remember("moment", null, "sessionStorage");
  showing.abort();
}

/** @param {GameController} controller @param {Mark} side */
function cardFor(controller, side) {
  const { game } = controller;
  const level = nextLevel(game);
  const buttons = [
    level && button(gettext("Play level %(level)s", { level }), () => playLevel(level, game)),
    button(gettext("Share"), () => shareResult(`${resultText(game, side)}\n${addressOf(game)}`)),
    button(gettext("Close"), dismiss),
  ].filter((one) => one instanceof Element);
  buttons[0].classList.add("primary");
  const figures = [
    element("span", { class: "muted" }),
    element("strong"),
    element("strong", { class: "win-card-change", dir: "ltr" }),
  ];
  return element(
    "section",
    { class: `win-card card ${side}`, "aria-labelledby": "win-card-title" },
    element("h2", { id: "win-card-title" }, winTitle(controller, side)),
    element("p", { class: "win-card-rating" }, ...figures),
    element("p", { class: "win-card-best", "aria-live": "polite" }),
    element("div", { class: "win-card-buttons" }, ...buttons),
  );
}

/** The server's word on the rating may come after the card. @param {HTMLElement} card @param {GameController} controller @param {Mark} side */
function fillIn(card, controller, side) {
  const [rating, line] = [ratingWon(controller, side), find(".win-card-rating", card)];
  setHidden(line, !rating);
  for (const [place, text] of [rating?.caption, rating?.figure, rating?.rise].entries())
    setText(line.children[place], text ?? "");
  setText(find(".win-card-best", card), personalBest(controller));
}

/** @param {string} label @param {() => void} act */
function button(label, act) {
  const made = element("button", { class: "button small", type: "button" }, label);
  made.addEventListener("click", act);
  return made;
}

/** A link to a game that the server lacks would not open. @param {Snapshot} game */
const addressOf = ({ id }) => location.origin + (outbox.find(`game ${id}`) ? "/" : `/play/${id}/`);

/** Through the form, which knows how to start with no connection. @param {number} level @param {Snapshot} game */
function playLevel(level, { variant }) {
  /** @type {HTMLFormElement} */
  const form = find("#new-game form.start");
  for (const choice of [`[name=level][value="${level}"]`, `[name=variant][value=${variant}]`]) {
    /** @type {HTMLInputElement} */ (find(choice, form)).checked = true;
  }
  form.requestSubmit(find("[name=mode][value=computer]", form));
}
