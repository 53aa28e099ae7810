// What has been typed in a form and not yet saved. It outlasts the page, which every other action
// loads again, while the fields that nobody has touched follow what is saved.

import { onChangeOf, onEachShowing, recall, remember } from "../base/storage.js";

/** @typedef {Record<string, string>} Values by their fields' names */
/** @typedef {{ edits: Values, sentOver?: string }} Stored `sentOver` is what was saved when they were sent */

/** @param {string} tournamentId */
export const settingsKey = (tournamentId) => `unsaved-settings-${tournamentId}`;

export class Draft {
  #form;
  #key;
  #area;
  /** @type {Values} */
  #saved;
  /** For a browser that stores nothing. @type {Stored} */
  #unstored = { edits: {} };

  /**
   * @param {HTMLFormElement} form
   * @param {Values} saved
   * @param {string} key
   * @param {import("../base/storage.js").Area} area
   */
  constructor(form, saved, key, area) {
    this.#form = form;
    this.#saved = saved;
    this.#key = key;
    this.#area = area;
    // The answer to a refused form holds what was typed.
    if (document.documentElement.hasAttribute("data-posted")) {
      for (const name in saved) if (this.#field(name).value !== saved[name]) this.#note(name);
    }
    form.addEventListener("input", ({ target }) => {
      this.#note(/** @type {HTMLInputElement} */ (target).name);
    });
    form.addEventListener("submit", () => {
      this.#store({ ...this.#stored, sentOver: JSON.stringify(this.#saved) });
    });
    onChangeOf(key, () => this.#show());
    onEachShowing(() => this.follow(this.#saved));
  }

  /** @param {Values} saved */
  follow(saved) {
    this.#saved = saved;
    const { edits, sentOver } = this.#stored;
    // The server tidies what it is sent, so that may not be what it has saved.
    const wasTaken = sentOver && sentOver !== JSON.stringify(saved);
    const left = Object.entries(edits).filter(([name, value]) => value !== saved[name]);
    // Only on a change, or it could write over what is being typed in another tab.
    if (wasTaken || left.length < Object.keys(edits).length) {
      this.#store({ edits: wasTaken ? {} : Object.fromEntries(left), sentOver });
    }
    this.#show();
  }

  /** @returns {Stored} */
  get #stored() {
    return recall(this.#key, this.#area) ?? this.#unstored;
  }

  /** @param {Stored} draft */
  #store(draft) {
    const isEmpty = !Object.keys(draft.edits).length;
    remember(this.#key, isEmpty ? null : draft, this.#area);
    this.#unstored = isEmpty || recall(this.#key, this.#area) ? { edits: {} } : draft;
  }

  /** @param {string} name */
  #note(name) {
    const { [name]: _old, ...edits } = this.#stored.edits;
    const { value } = this.#field(name);
    this.#store({ edits: value === this.#saved[name] ? edits : { ...edits, [name]: value } });
  }

  #show() {
    const { edits } = this.#stored;
    for (const [name, value] of Object.entries({ ...this.#saved, ...edits })) {
      const field = this.#field(name);
      if (field.value === value) continue;
      field.value = value;
      const folder = this.#form.querySelector("details") ?? this.#form.closest("details");
      if (folder && name in edits) folder.open = true;
    }
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | RadioNodeList} */ (this.#form.elements.namedItem(name));
  }
}
