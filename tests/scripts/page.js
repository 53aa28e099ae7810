// The little of an English page that the site's logic needs. Import it before the site's modules.

import { beforeEach, mock } from "node:test";

import { OPPONENTS } from "./factories.js";

function emptyStorage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

let now = 0;

/** Let time go by, for timers and for `performance.now()` alike. */
export function pass(ms) {
  now += ms;
  mock.timers.tick(ms);
}

const documentElement = { lang: "en", dataset: {}, hasAttribute: () => false };
const pageData = { "#opponents": { textContent: JSON.stringify(OPPONENTS) } };
globalThis.document = { documentElement, cookie: "", querySelector: (id) => pageData[id] ?? null };
globalThis.navigator ??= { languages: ["en"] };
globalThis.addEventListener = () => {};
globalThis.HTMLElement = class {};
globalThis.customElements = { define: () => {} };
performance.now = () => now;

// It reads the document as it loads.
const { offlineCache, outbox } = await import("../../games/static/base/player-store.js");

beforeEach(() => {
  now = 0;
  globalThis.window = { localStorage: emptyStorage(), sessionStorage: emptyStorage() };
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  for (const collection of [outbox, offlineCache])
    for (const { name } of collection.all()) collection.discard(name);
});
