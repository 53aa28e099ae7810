// The dialogs for befriending, muting, blocking and reporting a player.

/** @import { Link } from "./link.js" */
/** @import { Person } from "./protocol.js" */
import { toast } from "../base/dialog.js";
import { element, find, setHidden, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { shownName } from "../base/shown-name.js";
import { recall, remember } from "../base/storage.js";
import { friendButtons, scoreAgainst, standingOf } from "./friendship.js";
import { button, nameTag, renderList } from "./list.js";

export class People {
  /** @type {HTMLDialogElement} */
  #chooser = find("#people");
  /** @type {HTMLDialogElement} */
  #dialog = find("#person");
  /** @type {HTMLDetailsElement} */
  #reporting = find("details", this.#dialog);
  /** @type {HTMLFormElement} */
  #report = find("form", this.#reporting);
  #error = find(".block-error", this.#dialog);
  #link;
  #shownId = 0;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    link.on("state", () => this.#render());
    for (const toggle of this.#toggles) {
      toggle.addEventListener("click", () => {
        const kind = toggle.value === this.#blockKind ? null : toggle.value;
        setText(this.#error, "");
        link.request({ type: "set-block", player: this.#shownId, kind }, (reason) =>
          setText(this.#error, reason),
        );
      });
    }
    // It outlasts a look at someone else, and being called away to a game.
    this.#report.addEventListener("input", () => {
      const fields = Object.fromEntries(new FormData(this.#report));
      remember(`unsent-report-${this.#shownId}`, fields, "sessionStorage");
    });
    link.bindForm(
      this.#report,
      ({ reason, note }) => ({ type: "report", player: this.#shownId, reason, note }),
      (_, { player }) => {
        remember(`unsent-report-${player}`, null, "sessionStorage");
        this.#report.reset();
        this.#dialog.close();
        toast(gettext("Thank you. Your report is with the moderators."));
      },
    );
  }

  /** @param {Person} person */
  show(person) {
    const { id, bot } = person;
    if (this.#shownId !== id) this.#restoreReport(id);
    this.#shownId = id;
    setText(find("h2", this.#dialog), shownName(person));
    for (const part of this.#dialog.querySelectorAll("[data-for]")) {
      setHidden(part, part.getAttribute("data-for") !== (bot ? "bot" : "person"));
    }
    setText(this.#error, "");
    this.#reporting.open = false;
    this.#render();
    this.#showScore(id);
    // The list that they were picked from.
    document.querySelector(/** @type {"dialog"} */ ("dialog[open]"))?.close();
    this.#dialog.showModal();
  }

  /**
   * Let the player pick one of these people, unless there is only one to pick.
   * @param {Person[]} people
   */
  choose(people) {
    const byId = new Map(people.map((person) => [person.id, person]));
    byId.delete(this.#link.state?.me.id ?? 0);
    const others = [...byId.values()];
    if (others.length === 1) return this.show(others[0]);
    renderList(find("ul", this.#chooser), others, (person) => {
      const name = nameTag(person.name, { id: `person-${person.id}` });
      return element("li", {}, name, this.optionsButton(person, name.id));
    });
    this.#chooser.showModal();
  }

  /**
   * @param {Person} person
   * @param {string} nameId the id of the element that holds their name
   */
  optionsButton(person, nameId) {
    const label = person.bot
      ? gettext("Block or report")
      : gettext("Add friend, mute, block or report");
    return button("", () => this.show(person), {
      class: "button options-button",
      title: label,
      "aria-label": label,
      "aria-describedby": nameId,
    });
  }

  get #toggles() {
    return /** @type {NodeListOf<HTMLButtonElement>} */ (
      this.#dialog.querySelectorAll("button[data-on]")
    );
  }

  get #blockKind() {
    return this.#link.state?.blocks.find(({ player }) => player.id === this.#shownId)?.kind;
  }

  /** @param {number} id */
  #restoreReport(id) {
    this.#report.reset();
    const fields = recall(`unsent-report-${id}`, "sessionStorage") ?? {};
    for (const [name, value] of Object.entries(fields)) {
      /** @type {RadioNodeList} */ (this.#report.elements.namedItem(name)).value = value;
    }
  }

  /** @param {number} id */
  async #showScore(id) {
    const place = find(".person-score", this.#dialog);
    setText(find("span", place), "");
    find("a", place).setAttribute("href", `/players/${id}/`);
    const score = await scoreAgainst(id);
    if (id === this.#shownId) setText(find("span", place), score);
  }

  #render() {
    const [link, id] = [this.#link, this.#shownId];
    const friendship = { id, standing: standingOf(link, id) };
    const shown = this.#blockKind === "block" ? [] : [friendship];
    renderList(find(".friend-choice", this.#dialog), shown, () => {
      const refused = (/** @type {string} */ reason) => setText(this.#error, reason);
      return element("p", { class: "person-choice" }, ...friendButtons(link, id, refused));
    });
    for (const toggle of this.#toggles) {
      const { on = "", off = "" } = toggle.dataset;
      setText(toggle, toggle.value === this.#blockKind ? on : off);
      // A block includes a mute, and pressing Mute must not quietly weaken it.
      toggle.toggleAttribute("disabled", toggle.value === "mute" && this.#blockKind === "block");
    }
  }
}
