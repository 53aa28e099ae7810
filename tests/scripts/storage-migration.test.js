import "./page.js";
import { deepEqual, equal, match, notEqual, ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { lineFrom } from "../../games/static/play/device-game.js";
import { newSoloGame } from "../../games/static/play/known-games.js";
import { Browser, STARTED_AT } from "./fake-browser.js";

const MIGRATION = "storage-migration.js";

const recorded = (release) =>
  JSON.parse(readFileSync(new URL(`../data/${release}/browser-storage.json`, import.meta.url)));
const parsed = (area) =>
  Object.fromEntries(Object.entries(area).map(([key, text]) => [key, JSON.parse(text)]));
const areasOf = (record) => [record.localStorage, record.sessionStorage].map(parsed);
const [DEVICE, TAB] = areasOf(recorded("release-1"));
const GAMES = DEVICE["offline-games"];
const LIVE = TAB["followed-game"];
const UNSENT = TAB[`unsent-${LIVE}`];
const EVERYTHING = ["/play/upload/", "/play/upload/", `/play/${LIVE}/unsent/`];

const offline = (storage, settings) =>
  Object.assign(new Browser(storage), { isOnline: false }, settings);

/** As release 2 moved release 1's first game and unsent move into the outbox. */
function movedByRelease2(owner) {
  const item = (name, url, json) => [
    `outbox ${name}`,
    { name, owner, keptAt: 1234, content: { url, json, isLate: true } },
  ];
  return Object.fromEntries([
    item(`game ${GAMES[0].key}`, "/play/upload/", GAMES[0]),
    item(`unsent ${LIVE}`, `/play/${LIVE}/unsent/`, UNSENT),
  ]);
}

/** It is what a page sends today for the same two-player game, but for its id and times. */
function assertUpToDate(sent, old) {
  const today = lineFrom(newSoloGame({ variant: old.variant, level: null, side: "x" }).game);
  const { id, began_at, moved_at } = sent;
  deepEqual(sent, { ...today, ...old, revision: 1, id, began_at, moved_at });
  match(id, /^[A-Za-z0-9]{12}$/);
  ok(Number.isInteger(began_at) && began_at <= moved_at && moved_at <= STARTED_AT);
}

test("release 1's games and unsent moves are sent in today's shapes, and in their order", async () => {
  const browser = new Browser(DEVICE);
  const page = await browser.open(TAB);
  deepEqual(browser.urls, EVERYTHING);
  const [first, second, unsent] = browser.received.map(({ json }) => json);
  assertUpToDate(first, GAMES[0]);
  assertUpToDate(second, GAMES[1]);
  notEqual(first.id, second.id);
  ok(first.began_at < second.began_at);
  deepEqual(unsent, { ...UNSENT, requests: [] });
  ok(page.responses.every(({ entry }) => entry.isLate));
});

test("the followed game becomes a list, and all else that release 1 stored stays", async () => {
  const browser = offline(DEVICE);
  const page = await browser.open(TAB);
  const { "offline-games": _moved, ...rest } = DEVICE;
  deepEqual(parsed(browser.localStorage), { ...rest, "storage-version": 3 });
  deepEqual(parsed(page.sessionStorage), { "followed-game": [LIVE], "storage-version": 3 });
});

test("what release 2 moved unchanged is completed, even for an account that is away", async () => {
  const browser = new Browser({ identity: "guest-1" });
  await browser.stored(movedByRelease2("account-1"));
  const page = await browser.open();
  deepEqual(browser.urls, []);
  browser.cookies.identity = "account-1";
  await page.reload();
  assertUpToDate(browser.received[0].json, GAMES[0]);
  deepEqual(browser.received[1].json, { ...UNSENT, requests: [] });
});

test("of all that release 2 stored, only its solo report and what it took over from release 1 change", async () => {
  const record = recorded("release-2");
  const [device, tab] = areasOf(record);
  const browser = offline(device, { cookies: record.cookies });
  const before = await browser.stored(record.indexedDB.stores.items);
  const page = await browser.open(tab);
  const { "solo-asked": _dropped, ...rest } = device;
  deepEqual(parsed(browser.localStorage), { ...rest, "storage-version": 3 });
  deepEqual(parsed(page.sessionStorage), { ...tab, "storage-version": 3 });
  const after = await browser.stored();
  deepEqual(
    Object.keys(before).filter((key) => !after[key]),
    ["copy solo"],
  );
  const bodies = (items) => Object.entries(items).map(([key, { content }]) => [key, content.json]);
  const changed = bodies(before).filter(
    ([key, json]) => !isDeepStrictEqual(json, after[key]?.content.json),
  );
  deepEqual(
    changed.map(([key]) => key),
    [...GAMES.map(({ key }) => `outbox game ${key}`), "outbox unsent BseuyjDP0lgH"],
  );

  browser.isOnline = true;
  await page.dispatch("online");
  const isEntry = (key) => key.startsWith("outbox ");
  const entries = Object.keys(before)
    .filter(isEntry)
    .map((key) => before[key]);
  entries.sort((one, other) => one.keptAt - other.keptAt);
  deepEqual(
    browser.urls,
    entries.map(({ content }) => content.url),
  );
  const cache = Object.entries(before).filter(([key]) => !isEntry(key) && key !== "copy solo");
  deepEqual(await browser.stored(), Object.fromEntries(cache));
});

test("a new visitor, a new tab and a migrated one never load the migration", async () => {
  const newcomer = await new Browser().open();
  newcomer.sessionStorage.setItem("shield", "{}");
  const browser = new Browser(DEVICE);
  const migrated = await browser.open(TAB);
  ok(migrated.modules.has(MIGRATION));
  const later = [newcomer, await newcomer.reload(), await migrated.reload(), await browser.open()];
  for (const page of later) equal(page.modules.has(MIGRATION), false);
});

test("an old tab is migrated even after another has migrated the device", async () => {
  const browser = new Browser(DEVICE);
  await browser.open();
  const page = await browser.open(TAB);
  deepEqual([browser.urls, parsed(page.sessionStorage)["followed-game"]], [EVERYTHING, [LIVE]]);
});

test("an old tab's moves do not replace newer ones in the same game", async () => {
  const browser = offline();
  const newer = { confirmed: 8, moves: [...UNSENT.moves, "e3", "c7"], requests: [] };
  await (await browser.open()).add(`unsent ${LIVE}`, { json: newer });
  await browser.open(TAB);
  deepEqual((await browser.stored())[`outbox unsent ${LIVE}`].content.json, newer);
});

test("two tabs that migrate together make each game once", async () => {
  const browser = offline(DEVICE);
  const [page] = await Promise.all([browser.open(), browser.open()]);
  browser.isOnline = true;
  await page.dispatch("online");
  deepEqual(
    browser.received.map(({ json }) => json.key),
    GAMES.map(({ key }) => key),
  );
});

for (const closeAtWrite of [1, 2, 3]) {
  test(`nothing is lost or doubled if the tab closes at write ${closeAtWrite}`, async () => {
    const browser = new Browser(DEVICE);
    const page = await browser.open(TAB, { closeAtWrite });
    deepEqual([page.isClosed, browser.urls], [true, []]);
    await browser.pass(1000);
    await page.reload();
    deepEqual(browser.urls, EVERYTHING);
  });
}

for (const disk of ["full", "blocked"]) {
  test(`with a ${disk} disk the old stays, is sent all the same, and is migrated later`, async () => {
    const browser = Object.assign(new Browser(DEVICE), { disk });
    const page = await browser.open(TAB);
    deepEqual(browser.urls, EVERYTHING);
    deepEqual(parsed(browser.localStorage), { ...DEVICE, "outbox-sent-at": STARTED_AT });
    deepEqual(parsed(page.sessionStorage)[`unsent-${LIVE}`], UNSENT);
    browser.disk = "working";
    await page.reload();
    const ids = browser.received.map(({ json }) => json.id);
    deepEqual(ids.slice(3), ids.slice(0, 3));
    equal(parsed(browser.localStorage)["storage-version"], 3);
  });
}

for (const [trouble, settings] of [
  ["the disk is full", { disk: "full", isOnline: false }],
  ["the disk cannot be read", { disk: "blocked" }],
  ["the migration cannot be fetched", { missing: [MIGRATION] }],
]) {
  test(`if ${trouble}, old entries in the outbox wait whole for the next page`, async () => {
    const browser = Object.assign(new Browser({ identity: "guest-1" }), settings);
    const before = await browser.stored(movedByRelease2("guest-1"));
    const page = await browser.open();
    await browser.pass(10_000);
    deepEqual([browser.urls, await browser.stored()], [[], before]);
    Object.assign(browser, { disk: "working", isOnline: true, missing: [] });
    await page.reload();
    assertUpToDate(browser.received[0].json, GAMES[0]);
  });
}

test("a disk that opens after the page has stopped waiting is still migrated first", async () => {
  const browser = Object.assign(new Browser({ identity: "guest-1" }), { disk: "slow" });
  await browser.stored(movedByRelease2("guest-1"));
  await browser.open();
  await browser.pass(10_000);
  browser.wake();
  await browser.pass(3000);
  assertUpToDate(browser.received[0].json, GAMES[0]);
});
