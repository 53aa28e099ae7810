// One chat box, with a tab for this game and one for each of the player's rooms.

import { element, find, setAttribute, setHidden, setText } from "../base/dom.js";
import { formatNumber, ngettext, pgettext } from "../base/i18n.js";
import { playSound } from "../base/sound.js";
import { onEachShowing, recall, recallChoice, remember, rememberChoice } from "../base/storage.js";
/** @import { Link } from "./link.js" */
/** @import { People } from "./people.js" */
/** @import { ChatLine, Person, State } from "./protocol.js" */
import { signalInTitle } from "../base/tab-title.js";
import { button, nameTag, renderList } from "./list.js";

/** @typedef {{ id: string, label: string, mode: string, people: Person[] }} Tab */

const READ_MARKS_KEPT = 20;
/** A reader this near the end is following the chat, and not reading back. */
const NEAR_END_PX = 40;

/** @param {string} code */
export const spellCode = (code) => `${code.slice(0, 3)}-${code.slice(3)}`;

/** A class goes by its name. @param {{ code: string, name: string }} room */
export const roomTitle = ({ code, name }) => name || spellCode(code);

export class Chat {
  #root = find(".chat");
  #log = find(".chat-log", this.#root);
  /** @type {HTMLFormElement} */
  #form = find("form", this.#root);
  /** @type {HTMLInputElement} */
  #input = find("input", this.#form);
  /** A preset phrase travels in English, as its button's value, and shows as that button's label. */
  #presets = new Map(
    [...this.#form.querySelectorAll("button[name=preset]")].map((preset) => [
      preset.getAttribute("value"),
      (preset.textContent ?? "").trim(),
    ]),
  );
  #onSelect;
  #gameId = "";
  #me = 0;
  /** @type {Tab[]} */
  #tabs = [];
  /** @type {ChatLine[]} */
  #lines = [];
  #selected = "";
  /** The last line read in each chat, most recent chat last. @type {Map<string, number>} */
  #read = new Map();
  #inView = false;
  #isRuledByHost = false;
  /** @type {string[]} */
  #withheld = [];

  /**
   * @param {Link} link
   * @param {Pick<People, "choose">} people
   * @param {(id: string) => void} [onSelect]
   */
  constructor(link, people, onSelect) {
    this.#onSelect = onSelect;
    onEachShowing(() => {
      this.#read = new Map(recall("lines-read"));
      if (this.#tab) this.#restoreChoice();
    });
    this.#input.addEventListener("input", () => this.#keepDraft());
    link.on("state", (state) => this.#adopt(state));
    link.on("line", (line) => this.#add(line));
    link.bindForm(
      this.#form,
      ({ text, preset }) => ({ type: "say", chat: this.#selected, text: preset ?? text }),
      (_, { text }) => {
        // What was typed while the message was on its way is the start of the next one.
        const [typed, sent] = [this.#input.value, String(text)];
        if (typed.startsWith(sent)) this.#input.value = typed.slice(sent.length);
        this.#keepDraft();
        this.#scrollToEnd();
      },
    );
    find(".chat-people", this.#root).addEventListener("click", () => {
      const authors = this.#linesOf(this.#selected).map((line) => line.author);
      people.choose([...authors, ...(this.#tab?.people ?? [])]);
    });
    document.addEventListener("visibilitychange", () => this.#render());
    new IntersectionObserver((entries) => {
      this.#inView = entries.at(-1)?.isIntersecting ?? false;
      this.#render();
      this.#scrollToEnd();
    }).observe(this.#log);
  }

  /** @param {string} id a room's code or a game's id */
  select(id) {
    if (this.#gameId) remember(`chat-${this.#gameId}`, id, "sessionStorage");
    else rememberChoice("room", id);
    this.#show(id);
  }

  /** Show the chat that was last chosen here, or else the first. */
  #restoreChoice() {
    const chosen = this.#gameId
      ? recall(`chat-${this.#gameId}`, "sessionStorage")
      : recallChoice("room");
    this.#show((this.#tabs.find(({ id }) => id === chosen) ?? this.#tabs[0])?.id ?? "");
  }

  #keepDraft() {
    remember(`draft-${this.#selected}`, this.#input.value || null, "sessionStorage");
  }

  /** @param {string} id */
  #show(id) {
    this.#form.reset();
    this.#selected = id;
    this.#input.value = recall(`draft-${id}`, "sessionStorage") ?? "";
    this.#onSelect?.(id);
    this.#render();
    this.#scrollToEnd();
  }

  get #tab() {
    return this.#tabs.find(({ id }) => id === this.#selected);
  }

  /** @param {State} state */
  #adopt({ me, rooms, game_chat: game, lines, withheld_chats: withheld }) {
    this.#withheld = withheld;
    this.#me = me.id;
    this.#lines = lines;
    this.#gameId = game?.game ?? "";
    this.#isRuledByHost = rooms.some(({ chat }) => chat !== "free");
    this.#tabs = rooms.map(({ code, name, members, host, chat }) => {
      const mode = host === me.id ? "free" : chat;
      return { id: code, label: roomTitle({ code, name }), mode, people: members };
    });
    if (game) {
      const { mode, opponent } = game;
      const label = pgettext("chat tab", "Game");
      this.#tabs.unshift({ id: game.game, label, mode, people: [opponent] });
    }
    if (this.#tab) this.#render();
    else this.#restoreChoice();
  }

  /** @param {ChatLine} line */
  #add(line) {
    const [oldest, ...rest] = this.#linesOf(line.chat);
    if (rest.length + 1 >= Number(this.#root.dataset.linesKept)) {
      this.#lines = this.#lines.filter((kept) => kept !== oldest);
    }
    this.#lines.push(line);
    if (line.author.id !== this.#me) playSound("chat");
    this.#render();
  }

  /** @param {string} id */
  #linesOf(id) {
    return this.#lines.filter(({ chat }) => chat === id);
  }

  #render() {
    const lines = this.#linesOf(this.#selected);
    const { scrollHeight, scrollTop, clientHeight } = this.#log;
    renderList(this.#log, lines, (line) => this.#drawLine(line));
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) this.#scrollToEnd();

    const mode = this.#tab?.mode ?? "presets";
    setAttribute(this.#root, "data-mode", mode);
    setAttribute(this.#root, "data-by-host", String(mode !== "free" && this.#isRuledByHost));
    setHidden(find(".chat-withheld", this.#root), !this.#withheld.includes(this.#selected));
    this.#input.toggleAttribute("required", mode === "free");
    const last = lines.at(-1);
    if (last && this.#inView && !document.hidden) this.#markRead(last);
    this.#renderUnread();
  }

  #renderUnread() {
    const tabs = this.#tabs.map(({ id, label }) => {
      const read = this.#read.get(id) ?? 0;
      const fresh = this.#linesOf(id).filter((l) => l.id > read && l.author.id !== this.#me);
      return { id, label, unread: fresh.length, selected: id === this.#selected };
    });
    setAttribute(this.#root, "data-tabs", String(tabs.length));
    renderList(find(".chat-tabs", this.#root), tabs, ({ id, label, unread, selected }) => {
      const attributes = { class: "chip", "aria-pressed": String(selected) };
      const tab = button(label, () => this.select(id), attributes);
      if (unread) tab.append(element("span", { class: "unread" }, formatNumber(unread)));
      return tab;
    });

    const total = tabs.reduce((sum, { unread }) => sum + unread, 0);
    for (const badge of document.querySelectorAll("[data-unread]")) {
      setText(badge, formatNumber(total));
      setAttribute(badge, "hidden", total ? null : "");
    }
    // Translators: How many chat messages are unread, in the title of the browser's tab.
    const signal = ngettext("%(count)s unread", "%(count)s unread", total);
    signalInTitle("chat", total && document.hidden ? signal : null);
  }

  /** @param {ChatLine} line */
  #drawLine({ author, text }) {
    const name = nameTag(author.name, {
      class: author.id === this.#me ? "name own" : "name other",
    });
    const shown = this.#presets.get(text) ?? text;
    return element("p", {}, name, " ", element("bdi", { class: "chat-text" }, shown));
  }

  /** @param {ChatLine} line */
  #markRead({ chat, id }) {
    if (this.#read.get(chat) === id) return;
    this.#read.delete(chat);
    this.#read.set(chat, id);
    remember("lines-read", [...this.#read].slice(-READ_MARKS_KEPT));
  }

  #scrollToEnd() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
