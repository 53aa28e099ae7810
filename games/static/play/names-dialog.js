// Where two players on one device give their names.

/** @import { GameController } from "./game-controller.js" */
/** @import { Names } from "./names.js" */
import { find, setHidden, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { offlineCache } from "../base/player-store.js";
import { givenNames, seatName } from "./names.js";

/** They are offered again in the next game, but never put in one unasked. */
const LAST_NAMES = "names";

export class NamesDialog {
  #controller;
  #button = find(".add-names");
  #dialog = /** @type {HTMLDialogElement} */ (find("#names"));
  #error = find(".error", this.#dialog);
  /** The names that await an answer. @type {Names | null} */
  #sent = null;

  /** @param {GameController} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#button.addEventListener("click", () => this.#open());
    find(".names-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#sent) this.#send();
    });
  }

  /** Call it after each change. */
  render() {
    const { game, seats, link } = this.#controller;
    setHidden(this.#button, !seats.length || link === "refused");
    setText(this.#button, givenNames(game) ? gettext("Change names") : gettext("Add names"));
    const [x, o] = [seatName(game, "x"), seatName(game, "o")];
    setText(find("h1"), gettext("%(x)s against %(o)s", { x, o }));
    // A refusal follows the change that it makes.
    if (this.#sent && !this.#isPending) queueMicrotask(() => this.#accepted());
  }

  /** @param {string} message @returns {boolean} whether it was about the names, and is shown here */
  showRefusal(message) {
    if (!this.#sent || this.#isPending) return false;
    this.#sent = null;
    if (!this.#dialog.open) this.#dialog.showModal();
    setText(this.#error, message);
    return true;
  }

  get #isPending() {
    return this.#controller.requests.some(({ type }) => type === "names");
  }

  #open() {
    /** @type {Names | undefined} */
    const names = givenNames(this.#controller.game) ?? offlineCache.find(LAST_NAMES);
    this.#field("x").value = names?.x ?? "";
    this.#field("o").value = names?.o ?? "";
    setText(this.#error, "");
    this.#dialog.showModal();
  }

  #send() {
    // Half of a pasted emoji would make the whole game's upload unreadable.
    const [x, o] = ["x", "o"].map((side) =>
      this.#field(side)
        .value.replace(/\p{Cs}/gu, "")
        .trim(),
    );
    this.#sent = { x, o };
    setText(this.#error, "");
    this.#controller.request({ type: "names", x, o });
  }

  #accepted() {
    if (!this.#sent) return;
    offlineCache.keep(LAST_NAMES, this.#sent);
    this.#sent = null;
    this.#dialog.close();
  }

  /** @param {string} side */
  #field(side) {
    return /** @type {HTMLInputElement} */ (find(`[name=${side}]`, this.#dialog));
  }
}
