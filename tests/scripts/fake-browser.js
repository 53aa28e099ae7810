// A browser for the modules of base/. Each tab runs its own copy of them, with its own
// sessionStorage. Tabs share cookies, localStorage, IndexedDB, locks, channels and a clock.

import { readFileSync } from "node:fs";
import { createContext, SourceTextModule } from "node:vm";
import { IDBFactory, IDBObjectStore } from "fake-indexeddb";

const BASE = new URL("../../games/static/base/", import.meta.url);
const ENTRY = ["player-store", "outbox-sender"].map((name) => `export * from "./${name}.js";`);
/** More turns of the event loop than any chain of transactions here takes. */
const TURNS = 400;
const never = () => new Promise(() => {});

export const STARTED_AT = Date.UTC(2027, 0, 1);

/** Its items are its own properties, as `Object.keys` finds them in a real one. */
class Storage {
  constructor(values = {}) {
    for (const [key, value] of Object.entries(values)) this[key] = JSON.stringify(value);
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

export class Browser {
  cookies = { csrftoken: "token", identity: "guest-1" };
  /** "working", "full" (it can still delete), "read-only", "blocked", or "slow" until `wake()`. */
  disk = "working";
  isOnline = true;
  hasLocks = true;
  /** Every POST that reached the server. */
  received = [];
  /** The server. It may return a promise, or `{ status }` for a failure with no refusal. */
  respond = () => ({});
  /** Modules that cannot be fetched. */
  missing = [];
  indexedDB = new IDBFactory();
  now = 0;
  timers = new Set();
  channels = new Set();
  lock = Promise.resolve();
  awake = new Promise((resolve) => {
    this.wake = resolve;
  });

  constructor(localStorage) {
    this.localStorage = new Storage(localStorage);
  }

  /** The addresses of the POSTs so far. */
  get urls() {
    return this.received.map(({ url }) => url);
  }

  /** A page in a new tab. Like every page of the site, it starts the outbox's sender. */
  open(sessionStorage, options) {
    return new Page(this, new Storage(sessionStorage)).load(options);
  }

  /** Let all that is under way finish, and then the timers of this span. */
  async pass(ms = 0) {
    const end = this.now + ms;
    for (;;) {
      for (let turn = 0; turn < TURNS; turn++) await new Promise(setImmediate);
      const [next] = [...this.timers].sort((one, other) => one.at - other.at);
      if (!next || next.at > end) break;
      this.now = next.at;
      if (next.every) next.at += next.every;
      else this.timers.delete(next);
      next.run();
    }
    this.now = end;
  }

  /** What IndexedDB holds, by key, after adding `items` to it. */
  stored(items = {}) {
    return new Promise((resolve) => {
      const opening = this.indexedDB.open("cave", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("items");
      opening.onsuccess = () => {
        const table = opening.result.transaction("items", "readwrite").objectStore("items");
        for (const [key, value] of Object.entries(items)) table.put(value, key);
        const [keys, values] = [table.getAllKeys(), table.getAll()];
        values.onsuccess = () =>
          resolve(Object.fromEntries(keys.result.map((key, at) => [key, values.result[at]])));
      };
    });
  }

  async storedKeys() {
    return Object.keys(await this.stored());
  }
}

class Page {
  /** The modules that it has loaded, by file name. */
  modules = new Map();
  /** What its `onOutboxResponse` listener was told. */
  responses = [];
  isClosed = false;
  #browser;
  #events = new EventTarget();
  #context;
  #releaseLock = () => {};
  #writesLeft = Infinity;

  constructor(browser, sessionStorage) {
    this.#browser = browser;
    this.sessionStorage = sessionStorage;
    this.#context = createContext(this.#globals());
  }

  /** With `closeAtWrite`, the tab closes just as it starts that write to the disk. */
  async load({ closeAtWrite = Infinity } = {}) {
    this.#writesLeft = closeAtWrite;
    const entry = new SourceTextModule(ENTRY.join("\n"), { context: this.#context });
    Object.assign(this, (await this.#run(entry)).namespace);
    this.onOutboxResponse((response) => this.responses.push(structuredClone(response)));
    this.startOutboxSender();
    await this.#browser.pass();
    return this;
  }

  /** The next page in the same tab. */
  reload() {
    this.close();
    return new Page(this.#browser, this.sessionStorage).load();
  }

  close() {
    this.isClosed = true;
    this.#releaseLock();
  }

  dispatch(type) {
    this.#events.dispatchEvent(new Event(type));
    return this.#browser.pass();
  }

  /** Put an entry for the address `/NAME/` in the outbox. */
  async add(name, entry) {
    await this.outbox.keep(name, { url: `/${name}/`, fields: {}, ...entry });
    await this.#browser.pass();
  }

  /** The names of the entries that it takes for its player's. */
  get waiting() {
    return Array.from(this.outbox.all(), ({ name }) => name);
  }

  async #run(module) {
    await module.link((path) => this.#module(path));
    await module.evaluate();
    return module;
  }

  #module(path) {
    const name = path.slice("./".length);
    if (this.#browser.missing.includes(name)) throw new TypeError(`Failed to fetch ${name}`);
    if (!this.modules.has(name)) {
      const source = readFileSync(new URL(name, BASE), "utf8");
      const importModuleDynamically = async (lazy) => this.#run(this.#module(lazy));
      const options = { context: this.#context, importModuleDynamically };
      this.modules.set(name, new SourceTextModule(source, options));
    }
    return this.modules.get(name);
  }

  #globals() {
    const [page, browser] = [this, this.#browser];
    const addEventListener = (type, listener) => this.#events.addEventListener(type, listener);
    const addTimer = (run, ms, every) =>
      browser.timers.add({ at: browser.now + ms, every, run: () => this.isClosed || run() });
    return {
      addEventListener,
      document: {
        addEventListener,
        documentElement: { lang: "en", dataset: {}, hasAttribute: () => false },
        get cookie() {
          return Object.entries(browser.cookies)
            .map((pair) => pair.join("="))
            .join("; ");
        },
      },
      window: {
        get localStorage() {
          return page.isClosed ? null : browser.localStorage;
        },
        get sessionStorage() {
          return page.isClosed ? null : page.sessionStorage;
        },
      },
      navigator: {
        locks: browser.hasLocks ? { request: (_name, work) => this.#withLock(work) } : undefined,
      },
      setTimeout: (run, ms) => addTimer(run, ms, 0),
      setInterval: (run, ms) => addTimer(run, ms, ms),
      performance: { now: () => browser.now },
      Date: { now: () => STARTED_AT + browser.now },
      AbortSignal: { timeout: (ms) => new Promise((resolve) => addTimer(resolve, ms, 0)) },
      URLSearchParams,
      Blob: class {
        constructor([text]) {
          this.json = JSON.parse(text);
        }
      },
      BroadcastChannel: class {
        constructor(name) {
          Object.assign(this, { name, page });
          browser.channels.add(this);
        }

        postMessage(data) {
          for (const other of browser.channels) {
            if (other === this || other.name !== this.name || other.page.isClosed) continue;
            setImmediate(() => other.onmessage({ data: structuredClone(data) }));
          }
        }
      },
      indexedDB: { open: (...names) => this.#openDatabase(...names) },
      fetch: (url, options) => this.#fetch(url, options),
    };
  }

  #withLock(work) {
    const held = () =>
      new Promise((release) => {
        this.#releaseLock = release;
        if (this.isClosed) release();
        else work().then(release);
      });
    this.#browser.lock = this.#browser.lock.then(held);
    return this.#browser.lock;
  }

  async #fetch(url, { headers, body, signal: timedOut }) {
    if (this.isClosed) return never();
    if (!this.#browser.isOnline) throw new TypeError("No network");
    const request = { url, keptFor: headers["Kept-For"], json: body.json };
    this.#browser.received.push(request);
    const late = timedOut.then(() => Promise.reject(new Error("Timed out")));
    const answer = await Promise.race([this.#browser.respond(request), late]);
    if (this.isClosed) return never();
    const status = answer.status ?? (answer.refused ? 409 : 200);
    return { ok: status === 200, status, json: async () => ({ message: "", ...answer }) };
  }

  #openDatabase(...names) {
    const browser = this.#browser;
    if (browser.disk === "blocked") throw new DOMException("", "SecurityError");
    const opening = { result: null };
    Promise.resolve(browser.disk === "slow" && browser.awake).then(() => {
      const real = browser.indexedDB.open(...names);
      for (const handler of ["onupgradeneeded", "onsuccess"]) {
        real[handler] = () => {
          opening.result = real.result;
          pages.set(real.result, this);
          opening[handler]();
        };
      }
    });
    return opening;
  }

  /** @param {"put" | "delete"} kind */
  beforeWrite(kind) {
    if (--this.#writesLeft === 0) this.close();
    if (this.isClosed) throw new DOMException("", "InvalidStateError");
    const { disk } = this.#browser;
    return disk !== "read-only" && !(disk === "full" && kind === "put");
  }
}

/** The page of each connection to the database. */
const pages = new WeakMap();

// A disk refuses a write by aborting its transaction.
for (const kind of ["put", "delete"]) {
  const write = IDBObjectStore.prototype[kind];
  IDBObjectStore.prototype[kind] = function (...values) {
    const isTaken = pages.get(this.transaction.db)?.beforeWrite(kind) ?? true;
    return isTaken ? write.apply(this, values) : this.transaction.abort();
  };
}
