import "./page.js";
import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";

let pages = 0;

/** A page that the server made for this stamp, with one text field. */
async function open(identity, { attributes = [], given = "", cookie = identity } = {}) {
  const events = new EventTarget();
  const field = { name: "text", type: "textarea", value: given, defaultValue: given };
  const root = { dataset: { identity }, hasAttribute: (name) => attributes.includes(name) };
  const page = { root, field, loads: [], isSendingForm: false };
  globalThis.addEventListener = (type, listener) => events.addEventListener(type, listener);
  globalThis.document = {
    documentElement: root,
    cookie: `identity=${cookie}`,
    readyState: "complete",
    addEventListener,
    querySelector: (selector) => (selector.startsWith("form") && page.isSendingForm) || null,
    querySelectorAll: () => [field],
  };
  globalThis.location = {
    pathname: "/import/",
    search: "",
    reload: () => page.loads.push("reload"),
    replace: (address) => page.loads.push(address),
  };
  const module = await import(`../../games/static/base/identity.js?${pages++}`);
  module.watchIdentity();
  module.restoreHandover();
  page.become = (stamp, event = new Event("storage")) => {
    Object.assign(document, { cookie: `identity=${stamp}` });
    events.dispatchEvent(event);
  };
  return page;
}

for (const [change, before, after] of [
  ["a sign-up", "guest-1", "account-1"],
  ["a first visitor's sign-in", "", "account-1"],
  ["a sign-out", "account-1", ""],
  ["a change of account", "account-1", "account-2"],
  ["the end of a guest's session", "guest-1", "guest-2"],
]) {
  test(`after ${change} a page hides, and loads again once with what was typed`, async () => {
    const page = await open(before);
    page.field.value = "1. e5 e1";
    page.become(after);
    page.become(after);
    deepEqual([page.root.hidden, page.loads], [true, ["reload"]]);
    const next = await open(after);
    deepEqual([next.root.hidden, next.loads, next.field.value], [false, [], "1. e5 e1"]);
    equal((await open(after)).field.value, "");
  });
}

test("the change is noticed on focus, after Back, and in a page from the HTTP cache", async () => {
  const back = Object.assign(new Event("pageshow"), { persisted: true });
  for (const event of [new Event("focus"), new Event("visibilitychange"), back]) {
    const page = await open("account-1");
    page.become("", event);
    deepEqual(page.loads, ["reload"]);
  }
  await open("");
  deepEqual((await open("account-1", { cookie: "" })).loads, ["reload"]);
});

test("becoming a guest loads nothing again, but that guest's sign-in does", async () => {
  const page = await open("");
  page.become("guest-1");
  deepEqual([page.root.hidden, page.loads], [false, []]);
  page.become("account-1");
  deepEqual(page.loads, ["reload"]);
});

test("the answer to a refused form is fetched afresh, not posted again, and keeps its text", async () => {
  const page = await open("guest-1", { attributes: ["data-posted"], given: "e5 a1" });
  page.become("account-1");
  deepEqual(page.loads, ["/import/"]);
  equal((await open("account-1")).field.value, "e5 a1");
});

test("a form that is on its way is not cancelled by a reload", async () => {
  const page = await open("guest-1");
  page.isSendingForm = true;
  page.become("account-1");
  deepEqual(page.loads, []);
});

test("a cookie that scripts cannot read does not have the page load for ever", async () => {
  deepEqual((await open("guest-1", { cookie: "" })).loads, ["reload"]);
  deepEqual((await open("guest-1", { cookie: "" })).loads, []);
});

for (const [after, load] of [
  ["", "/card/?ended"],
  ["guest-1", "/card/?ended"],
  ["pupil-2", "reload"],
]) {
  test(`a pupil's page whose browser becomes "${after}" hides, and goes to ${load}`, async () => {
    const page = await open("pupil-1");
    page.become(after);
    deepEqual([page.root.hidden, page.loads], [true, [load]]);
  });
}
