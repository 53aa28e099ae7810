import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";

/** The module as a page in that language would load it. */
function load(lang, catalogue) {
  Object.assign(globalThis, { catalogue, document: { documentElement: { lang } } });
  return import(`../../games/static/base/i18n.js?${lang}`);
}

const english = await load("en");
const polish = await load("pl", {
  formOf: (count) => ({ 2: 0, 5: 1 })[count] ?? 2,
  texts: {
    "%(a)s beat %(b)s": "%(b)s przegrywa z %(a)s",
    "%(count)s board": ["%(count)s plansze", "%(count)s plansz"],
    "board\x04top %(n)s": "góra %(n)s",
  },
});

test("with no catalogue, a message is its own text", () => {
  equal(english.gettext("%(a)s beat %(b)s", { a: "Ann", b: "Bob" }), "Ann beat Bob");
  equal(english.pgettext("board", "top"), "top");
  const boards = (count) => english.ngettext("%(count)s board", "%(count)s boards", count);
  deepEqual([0, 1, 2].map(boards), ["0 boards", "1 board", "2 boards"]);
});

test("a catalogue chooses the words, their order and the plural form", () => {
  equal(polish.gettext("%(a)s beat %(b)s", { a: "Ann", b: "Bob" }), "Bob przegrywa z Ann");
  equal(polish.pgettext("board", "top %(n)s", { n: 1 }), "góra 1");
  const boards = (count) => polish.ngettext("%(count)s board", "%(count)s boards", count);
  deepEqual([2, 5].map(boards), ["2 plansze", "5 plansz"]);
});

test("a plural form that the translation lacks is shown in English", () => {
  equal(polish.ngettext("%(count)s board", "%(count)s boards", 1), "1 board");
});

test("a name stays as it is, whatever it holds", () => {
  equal(english.gettext("%(a)s beat %(b)s", { a: "%(b)s", b: "$& $1" }), "%(b)s beat $& $1");
});

test("an argument that a translation made up is left showing", () => {
  equal(english.gettext("%(nmae)s %(toString)s", { name: "Ann" }), "%(nmae)s %(toString)s");
});

test("nodes take their places in the translation", () => {
  const [a, b] = [{ node: "a" }, { node: "b" }];
  const pieces = polish.interleave(polish.gettext("%(a)s beat %(b)s"), { a, b });
  deepEqual(pieces.filter(Boolean), [b, " przegrywa z ", a]);
});

test("numbers follow the page's language, and are grouped only on request", () => {
  equal(english.gettext("%(n)s", { n: 1500.5 }), "1500.5");
  equal(polish.gettext("%(n)s", { n: 1500.5 }), "1500,5");
  const count = english.numberFormat({ useGrouping: true })(1500);
  equal(english.ngettext("%(count)s byte", "%(count)s bytes", 1500, { count }), "1,500 bytes");
});

test("Arabic has the digits that the server and the board use", async () => {
  equal((await load("ar-EG")).formatNumber(1500), "1500");
});
