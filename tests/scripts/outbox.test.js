import { deepEqual, equal } from "node:assert/strict";
import { describe, test } from "node:test";
import { Browser } from "./fake-browser.js";

const RETRY_MS = 3000;
const TIMEOUT_MS = 10_000;
const REST_MS = 30_000;

/** A browser with no link, and a page that has put these entries in the outbox. */
async function withEntries(entries, settings) {
  const browser = Object.assign(new Browser(), { isOnline: false }, settings);
  const page = await browser.open();
  for (const [name, entry] of Object.entries(entries)) await page.add(name, entry);
  return { browser, page };
}

/** The link returns, and the page is told. */
function reconnect(browser, page) {
  browser.isOnline = true;
  return page.dispatch("online");
}

/** A server that gives this answer at one address, and takes everything else. */
const answering = (address, answer) => (request) => (request.url === address ? answer : {});

/** A server whose first answer waits until the returned function is called. */
function holdFirstAnswer(browser) {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  browser.respond = () => (browser.received.length === 1 ? held : {});
  return (answer = {}) => {
    release(answer);
    return browser.pass();
  };
}

describe("sending", () => {
  test("entries go oldest first, once each, and leave the disk", async () => {
    const { browser, page } = await withEntries({ c: {}, a: { json: { moves: ["e5"] } }, b: {} });
    await reconnect(browser, page);
    await browser.pass(REST_MS);
    deepEqual(browser.urls, ["/c/", "/a/", "/b/"]);
    deepEqual(browser.received[1].json, { moves: ["e5"] });
    deepEqual(await browser.storedKeys(), []);
  });

  test("what a closed tab left is sent by whichever page opens next", async () => {
    const { browser, page } = await withEntries({ b: {}, a: {} });
    page.close();
    browser.isOnline = true;
    await browser.open();
    deepEqual(browser.urls, ["/b/", "/a/"]);
  });

  test("a link that returns unannounced is found by the next try", async () => {
    const { browser } = await withEntries({ a: {} });
    await browser.pass(2 * RETRY_MS);
    browser.isOnline = true;
    await browser.pass(RETRY_MS);
    deepEqual(browser.urls, ["/a/"]);
  });

  test("only an entry that had to wait is marked as late, for the player to be told", async () => {
    const { browser, page } = await withEntries({ waited: {} });
    await browser.pass(RETRY_MS);
    await page.add("prompt");
    await reconnect(browser, page);
    deepEqual(
      page.responses.map(({ entry }) => entry.isLate),
      [true, undefined],
    );
  });

  test("an entry that the page holds back waits, and lets the others by", async () => {
    const { browser, page } = await withEntries({ a: {}, b: {} });
    page.heldBack.add("a");
    await reconnect(browser, page);
    deepEqual(browser.urls, ["/b/"]);
    page.heldBack.delete("a");
    await browser.pass(RETRY_MS);
    deepEqual(browser.urls, ["/b/", "/a/"]);
  });

  test("an entry that is replaced before it goes is sent only as it ended", async () => {
    const { browser, page } = await withEntries({ game: { json: { revision: 1 } } });
    await page.add("game", { json: { revision: 2 } });
    await reconnect(browser, page);
    deepEqual(browser.received, [{ url: "/game/", keptFor: "guest-1", json: { revision: 2 } }]);
  });

  for (const [outcome, answer] of [
    ["is taken", {}],
    ["is refused", { refused: "illegal" }],
    ["fails", { status: 500 }],
  ]) {
    test(`an entry that is replaced on its way survives if the old one ${outcome}`, async () => {
      const { browser, page } = await withEntries({ game: { json: { revision: 1 } } });
      const release = holdFirstAnswer(browser);
      await reconnect(browser, page);
      await page.add("game", { json: { revision: 2 } });
      await release(answer);
      await browser.pass(RETRY_MS);
      deepEqual(
        browser.received.map(({ json }) => json.revision),
        [1, 2],
      );
      deepEqual(await browser.storedKeys(), []);
    });
  }

  test("an entry that is discarded on its way does not come back when that fails", async () => {
    const { browser, page } = await withEntries({ game: {} });
    const release = holdFirstAnswer(browser);
    await reconnect(browser, page);
    page.outbox.discard("game");
    await release({ status: 500 });
    deepEqual(await browser.storedKeys(), []);
  });
});

describe("failures", () => {
  test("an answer that never comes is given up, and the entry is sent again", async () => {
    const { browser, page } = await withEntries({ a: {} });
    holdFirstAnswer(browser);
    await reconnect(browser, page);
    await browser.pass(TIMEOUT_MS - 1);
    deepEqual(browser.urls, ["/a/"]);
    await browser.pass(RETRY_MS);
    deepEqual([browser.urls, page.waiting, page.responses.length], [["/a/", "/a/"], [], 1]);
  });

  test("an entry that is refused for good is reported once, and dropped", async () => {
    const { browser, page } = await withEntries({ a: {}, b: {} });
    browser.respond = answering("/a/", { refused: "illegal" });
    await reconnect(browser, page);
    await browser.pass(2 * REST_MS);
    deepEqual([browser.urls, page.waiting], [["/a/", "/b/"], []]);
    const [{ name, answer, isStillKept }] = page.responses;
    deepEqual([name, answer.refused, isStillKept], ["a", "illegal", false]);
  });

  for (const refused of ["limit", "busy", "try-again", "no-player"]) {
    test(`after "${refused}" an entry rests, and the others go on`, async () => {
      const { browser, page } = await withEntries({ a: {}, b: {} });
      browser.respond = answering("/a/", { refused });
      await reconnect(browser, page);
      await browser.pass(REST_MS - 1);
      deepEqual([browser.urls, page.waiting], [["/a/", "/b/"], ["a"]]);
      equal(page.responses[0].isStillKept, true);
      browser.respond = () => ({});
      await browser.pass(RETRY_MS);
      deepEqual([browser.urls, page.waiting], [["/a/", "/b/", "/a/"], []]);
    });
  }

  for (const [failure, answer] of [
    ["a server error", { status: 500 }],
    ["a failed CSRF check", { status: 403 }],
    ["a session that is another player's", { refused: "other-player" }],
  ]) {
    test(`an entry that meets ${failure} is kept, unreported, and holds up no other`, async () => {
      const { browser, page } = await withEntries({ a: {}, b: {} });
      browser.respond = answering("/a/", answer);
      await browser.pass(1);
      await reconnect(browser, page);
      deepEqual(browser.urls, ["/a/"]);
      await browser.pass(RETRY_MS);
      deepEqual(browser.urls, ["/a/", "/b/", "/a/"]);
      deepEqual([page.waiting, page.responses.map(({ name }) => name)], [["a"], ["b"]]);
    });
  }

  for (const [failure, answer] of [
    ["fails", { status: 500 }],
    ["rests", { refused: "limit" }],
  ]) {
    test(`nothing in a queue overtakes an entry that ${failure}`, async () => {
      const step = { queue: "puzzle" };
      const { browser, page } = await withEntries({ first: step, second: step, other: {} });
      browser.respond = answering("/first/", answer);
      await browser.pass(1);
      await reconnect(browser, page);
      await browser.pass(2 * REST_MS);
      deepEqual([page.waiting, browser.urls.includes("/second/")], [["first", "second"], false]);
      browser.respond = () => ({});
      await browser.pass(REST_MS + RETRY_MS);
      deepEqual([page.waiting, browser.urls.slice(-2)], [[], ["/first/", "/second/"]]);
    });
  }
});

describe("whose it is", () => {
  const as = (identity) => ({ cookies: { csrftoken: "token", identity } });
  const sentFor = (browser) => browser.received.map(({ url, keptFor }) => `${url} ${keptFor}`);

  /** Signing in or out loads the page again. */
  function become(browser, page, identity) {
    browser.cookies.identity = identity;
    return page.reload();
  }

  test("an account's entries wait for that account, through a sign-out and another's visit", async () => {
    let { browser, page } = await withEntries({ mine: {} }, as("account-1"));
    browser.isOnline = true;
    for (const identity of ["", "guest-2", "account-2"]) {
      page = await become(browser, page, identity);
      deepEqual([page.waiting, page.outbox.find("mine")], [[], undefined]);
    }
    await page.add("theirs");
    await browser.pass(RETRY_MS);
    await become(browser, page, "account-1");
    deepEqual(sentFor(browser), ["/theirs/ account-2", "/mine/ account-1"]);
  });

  test("a guest's entries pass to the account that they sign in to, and to no later one", async () => {
    let { browser, page } = await withEntries({ mine: {} });
    page = await become(browser, page, "account-1");
    browser.isOnline = true;
    page = await become(browser, page, "account-2");
    deepEqual(browser.urls, []);
    await become(browser, page, "account-1");
    deepEqual(sentFor(browser), ["/mine/ account-1"]);
  });

  test("a page that outlives its account sends nothing, and still writes as that account", async () => {
    const { browser, page } = await withEntries({ before: {} }, as("account-1"));
    browser.cookies.identity = "account-2";
    await page.add("after");
    await reconnect(browser, page);
    await browser.open();
    deepEqual(browser.urls, []);
    await become(browser, page, "account-1");
    deepEqual(sentFor(browser), ["/before/ account-1", "/after/ account-1"]);
  });

  test("a first visitor becomes a guest before anything is sent, even if an answer is lost", async () => {
    const { browser, page } = await withEntries({ a: {}, b: {} }, as(""));
    browser.respond = ({ url }) => {
      if (browser.received.length === 1) throw new TypeError("The link dropped");
      if (url === "/outbox/player/") browser.cookies.identity = "guest-7";
      return {};
    };
    await reconnect(browser, page);
    await browser.pass(RETRY_MS);
    const asked = "/outbox/player/ undefined";
    deepEqual(sentFor(browser), [asked, asked, "/a/ guest-7", "/b/ guest-7"]);
  });

  test("a guest who deletes their data loses the cache, but not what is still to send", async () => {
    const { browser, page } = await withEntries({ a: {} });
    await page.offlineCache.keep("stock", { puzzles: [] });
    await become(browser, page, "");
    deepEqual(await browser.storedKeys(), ["outbox a"]);
  });

  test("an account's cache is hidden from the next visitor, and is there on its return", async () => {
    let { browser, page } = await withEntries({}, as("account-1"));
    await page.offlineCache.keep("stock", "puzzles");
    page = await become(browser, page, "");
    equal(page.offlineCache.find("stock"), undefined);
    page = await become(browser, page, "account-1");
    equal(page.offlineCache.find("stock"), "puzzles");
  });
});

describe("two tabs", () => {
  test("each sees the other's entries, one sends them, and both hear the answers", async () => {
    const { browser, page } = await withEntries({ a: {} });
    const other = await browser.open();
    await browser.pass(1);
    await other.add("b");
    deepEqual([page.waiting, other.waiting].map(String), ["a,b", "a,b"]);
    browser.isOnline = true;
    await Promise.all([page.dispatch("online"), other.dispatch("online")]);
    deepEqual(browser.urls, ["/a/", "/b/"]);
    for (const tab of [page, other]) {
      deepEqual([tab.waiting, tab.responses.map(({ name }) => name)], [[], ["a", "b"]]);
    }
  });

  test("one takes over when the other closes with a request on its way", async () => {
    const { browser, page } = await withEntries({ a: {} });
    const other = await browser.open();
    holdFirstAnswer(browser);
    await reconnect(browser, page);
    await other.dispatch("online");
    deepEqual(browser.urls, ["/a/"]);
    page.close();
    await browser.pass();
    deepEqual([browser.urls, await browser.storedKeys()], [["/a/", "/a/"], []]);
  });

  test("one's answer does not remove what the other has replaced meanwhile", async () => {
    const { browser, page } = await withEntries({ game: { json: { revision: 1 } } });
    const other = await browser.open();
    const release = holdFirstAnswer(browser);
    await reconnect(browser, page);
    await browser.pass(1);
    await other.add("game", { json: { revision: 2 } });
    await release();
    deepEqual(browser.received.at(-1).json, { revision: 2 });
  });

  test("with no locks, as with no HTTPS, everything still arrives", async () => {
    const { browser, page } = await withEntries({ a: {}, b: {} }, { hasLocks: false });
    const other = await browser.open();
    browser.isOnline = true;
    await Promise.all([page.dispatch("online"), other.dispatch("online")]);
    deepEqual([new Set(browser.urls), await browser.storedKeys()], [new Set(["/a/", "/b/"]), []]);
  });

  test("one that was frozen reads the disk again when it is shown", async () => {
    const { browser, page } = await withEntries({});
    const item = { name: "a", owner: "guest-1", keptAt: 1, content: { url: "/a/" } };
    await browser.stored({ "outbox a": item });
    await page.dispatch("visibilitychange");
    deepEqual(page.waiting, ["a"]);
  });
});

describe("a disk that refuses", () => {
  for (const disk of ["full", "read-only", "blocked"]) {
    test(`if it is ${disk}, the page knows, and still sends the entry once`, async () => {
      const { browser, page } = await withEntries({ a: {} }, { disk });
      deepEqual([page.waiting, page.outbox.isOnlyInThisPage("a")], [["a"], true]);
      await reconnect(browser, page);
      await browser.pass(2 * REST_MS);
      deepEqual([browser.urls, page.waiting], [["/a/"], []]);
    });
  }

  test("once it has room, the next version of an entry is safe again", async () => {
    const { browser, page } = await withEntries({ a: { json: 1 } }, { disk: "full" });
    browser.disk = "working";
    await page.add("a", { json: 2 });
    equal(page.outbox.isOnlyInThisPage("a"), false);
    equal((await browser.stored())["outbox a"].content.json, 2);
  });

  test("an entry that it will not forget is sent again only after a rest", async () => {
    const { browser, page } = await withEntries({ a: {}, b: {} });
    browser.disk = "read-only";
    await reconnect(browser, page);
    await browser.pass(REST_MS - 1);
    deepEqual(browser.urls, ["/a/", "/b/"]);
  });

  test("a slow one is not waited for, and is given what was written meanwhile", async () => {
    const { browser, page } = await withEntries({}, { disk: "slow" });
    let isOpen = false;
    page.openPlayerStore().then(() => {
      isOpen = true;
    });
    await browser.pass(3000);
    equal(isOpen, true);
    await page.add("a");
    browser.wake();
    await browser.pass();
    deepEqual(
      [await browser.storedKeys(), page.outbox.isOnlyInThisPage("a")],
      [["outbox a"], false],
    );
  });
});
