import "./page.js";

import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";

import { ReviewQueue } from "../../games/static/study/review-queue.js";
import { FakeSocket } from "./fake-socket.js";
import { pass } from "./page.js";

const WAITING = { ahead: 2, done: 0 };
const EARLY = { ahead: 0, done: 14, moments: [] };
const WHOLE = { ...EARLY, done: 30, review: {} };

/** A page that has made its first request. `requests` holds those that await an answer. */
function openPage(t) {
  Object.assign(document, { cookie: "csrftoken=token" });
  const [requests, sockets, told] = [[], [], []];
  t.mock.method(globalThis, "fetch", () => new Promise((resolve) => requests.push(resolve)));
  const connect = (listener) => sockets[sockets.push(new FakeSocket(listener)) - 1];
  new ReviewQueue("/progress/", connect, (progress) => told.push(progress)).ask();
  return {
    requests,
    sockets,
    told,
    async answer(body) {
      requests.shift()({ ok: true, json: () => body });
      await new Promise(setImmediate);
    },
    hear(type, fields) {
      sockets.at(-1).listener.state("open");
      sockets.at(-1).receive({ type, ...fields });
    },
  };
}

test("a waiting page asks only for its key moments, and then for the whole", async (t) => {
  const page = openPage(t);
  await page.answer(WAITING);
  page.hear("waiting", { ahead: 1, done: 0 });
  pass(60_000);
  deepEqual([page.requests.length, page.told.at(-1).ahead], [0, 1]);
  page.hear("waiting", { ahead: 0, done: 14 });
  pass(200);
  await page.answer(EARLY);
  page.hear("waiting", { ahead: 0, done: 26 });
  pass(200);
  equal(page.requests.length, 0);
  page.hear("not-waiting");
  await page.answer(WHOLE);
  pass(60_000);
  deepEqual([page.requests.length, page.told.at(-1)], [0, WHOLE]);
  deepEqual([page.sockets.length, page.sockets[0].state], [1, "closed"]);
});

test("a review that is whole just after its key moments takes one request", async (t) => {
  const page = openPage(t);
  await page.answer(WAITING);
  page.hear("waiting", { ahead: 0, done: 14 });
  pass(100);
  page.hear("not-waiting");
  pass(100);
  await page.answer(WHOLE);
  deepEqual([page.requests.length, page.told.at(-1)], [0, WHOLE]);
});

test("an end that overtakes an answer is not lost", async (t) => {
  const page = openPage(t);
  await page.answer(WAITING);
  page.hear("waiting", { ahead: 0, done: 14 });
  pass(200);
  page.hear("not-waiting");
  equal(page.requests.length, 1);
  await page.answer(EARLY);
  await page.answer(WHOLE);
  equal(page.told.at(-1), WHOLE);
});

test("with no socket, or once it drops, the page asks every few seconds", async (t) => {
  const page = openPage(t);
  await page.answer(WAITING);
  pass(2000);
  await page.answer(WAITING);
  page.hear("waiting", WAITING);
  page.sockets[0].drop();
  pass(2000);
  await page.answer(WHOLE);
  equal(page.told.at(-1), WHOLE);
});

test("after a refusal it asks again, and waits on a new socket", async (t) => {
  const page = openPage(t);
  await page.answer(WAITING);
  page.hear("waiting", { ahead: 0, done: 14 });
  pass(200);
  await page.answer({ refused: "playing", message: "" });
  pass(5000);
  await page.answer(WAITING);
  deepEqual(
    page.sockets.map(({ state }) => state),
    ["closed", "connecting"],
  );
});

test("a review that keeps failing is called that, and is asked for less often", async (t) => {
  const page = openPage(t);
  await page.answer({ ahead: 0, done: 0 });
  for (let failures = 0; failures < 3; failures++) {
    equal(page.told.at(-1).refused, undefined);
    page.hear("not-waiting");
    await page.answer({ ahead: 0, done: 0 });
  }
  pass(4000);
  deepEqual([page.requests.length, page.told.at(-1).refused], [0, "failed"]);
  pass(1000);
  await page.answer(WHOLE);
  equal(page.told.at(-1), WHOLE);
});
