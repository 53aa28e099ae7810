// Lists that change while someone is pointing at them or reading them.

import { element } from "../base/dom.js";
import { letSettle } from "../base/settling.js";

/** @type {WeakMap<Element, { id: unknown, content: string }>} */
const drawnFrom = new WeakMap();

/**
 * Show `items` in `list`. The element of an unchanged item stays, with its focus and any click.
 * @template {{ id: unknown }} Item
 * @param {Element} list
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} draw
 */
export function renderList(list, items, draw) {
  const old = new Map([...list.children].map((child) => [drawnFrom.get(child)?.content, child]));
  const focused = [...list.children].find((child) => child.matches(":focus-within"));
  const rows = items.map((item) => {
    const content = JSON.stringify(item);
    const row = old.get(content) ?? draw(item);
    drawnFrom.set(row, { id: item.id, content });
    return row;
  });
  for (const child of [...list.children]) if (!rows.includes(child)) child.remove();
  for (const [index, row] of rows.entries()) {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  }
  if (focused && !focused.matches(":focus-within")) {
    const successor = rows.find((row) => drawnFrom.get(row)?.id === drawnFrom.get(focused)?.id);
    successor?.querySelector("button")?.focus({ preventScroll: true });
  }
}

/**
 * @param {string} label
 * @param {() => unknown} onClick
 * @param {Record<string, string>} [attributes]
 */
export function button(label, onClick, attributes = {}) {
  const created = element("button", { type: "button", class: "button", ...attributes }, label);
  created.addEventListener("click", onClick);
  return created;
}

/**
 * A player's name, isolated so that a right-to-left one does not reorder the words around it.
 * @param {string} name
 * @param {Record<string, string>} [attributes]
 */
export function nameTag(name, attributes = {}) {
  return element("bdi", { class: "name", ...attributes }, name);
}

/**
 * A card that tells of a challenge or a game.
 * @param {"alert" | "waiting"} tone
 * @param {(Node | string)[]} headline
 * @param {string} detail
 * @param {HTMLElement[]} buttons
 */
export function notice(tone, headline, detail, buttons) {
  if (tone === "alert") for (const control of buttons) letSettle(control);
  return element(
    "div",
    { class: `card lobby-notice ${tone}` },
    element("p", {}, element("strong", {}, ...headline), element("small", {}, detail)),
    element("div", { class: "row" }, ...buttons),
  );
}
