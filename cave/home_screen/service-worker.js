// Every page comes from the network if it can, so the next visit after a release gets that release.
// If it cannot, a cached page stands in. None of those holds a name or a token.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const PREFIX = "cave-";
const CACHE = PREFIX + RELEASE.name;
const IN_LANGUAGE = worker.location.search;
const START_FORM = "/play/";
const START_ON_DEVICE = "/offline/play/";
const NOT_SENT = "/offline/?not-sent";
/** How long a silent server is waited for, where a page can do without it. */
const PATIENCE_MS = 4000;
/** What a proxy answers for a site that is down, and the site for a database that is. */
const UNAVAILABLE = [502, 503, 504];

/** A page that has just been answered is coming back, and must not be sent round again. */
let patientUntil = 0;

worker.addEventListener("install", (event) => {
  event.waitUntil(fillCache().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOldCaches().then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => {
  if (event.data === "fetch-weights") event.waitUntil(Promise.all(RELEASE.weights.map(keepFile)));
  if (event.data === "coming-back") patientUntil = Date.now() + PATIENCE_MS;
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode !== "navigate") {
    if (RELEASE.weights.includes(pathname)) event.respondWith(keepFile(pathname));
    else if (pathname.startsWith("/static/")) event.respondWith(cachedOrFetched(request));
  } else if (request.method === "POST") {
    if (pathname === START_FORM) event.respondWith(startGame(request));
    else if (isPlainForm(request, pathname)) event.respondWith(sendForm(request));
  } else if (RELEASE.pages.some(({ url }) => url === pathname)) {
    event.respondWith(cachedPage(pathname));
  } else if (!pathname.startsWith("/accounts/google/")) {
    event.respondWith(pageOrStandIn(request, pathname));
  }
});

async function fillCache() {
  const cache = await caches.open(CACHE);
  // If another release answers, as it may during a deployment, this one is not installed.
  await cache.addAll(
    RELEASE.pages.map(({ url, integrity }) => new Request(url + IN_LANGUAGE, { integrity })),
  );
  await Promise.all(RELEASE.files.map(keepFile));
  for (const path of RELEASE.weights) if (await caches.match(path)) await keepFile(path);
}

/** The release before this one stays, for its pages that are still open. */
async function dropOldCaches() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
}

/** A file, which is put in this release's cache if there is room. @param {string} path */
async function keepFile(path) {
  const held = await caches.match(path, { cacheName: CACHE, ignoreVary: true });
  if (held) return held;
  const response = await cachedOrFetched(path);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  const kept = (await caches.open(CACHE)).put(path, response.clone());
  await (RELEASE.weights.includes(path) ? kept.catch(() => null) : kept);
  return response;
}

/** @param {Request | string} request */
async function cachedOrFetched(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/** @param {string} url */
async function cachedPage(url) {
  const held = await caches.match(url + IN_LANGUAGE, { cacheName: CACHE, ignoreVary: true });
  return held ?? fetch(url);
}

/** @param {Request} request @param {string} path */
async function pageOrStandIn(request, path) {
  const [page] = RELEASE.pages.filter(({ paths }) => new RegExp(paths).test(path));
  const isPatient = !page.paths || Date.now() < patientUntil;
  const response = await fromServer(request, isPatient);
  const isMissing = response?.status === 404 && page.url === START_ON_DEVICE;
  if (response && !(isMissing && (await awaitsUpload(path)))) return response;
  return cachedPage(page.url);
}

/**
 * Signing in and out is left wholly to the browser. So is a form that can hold a file, whose body
 * Safari may lose if a worker passes it on.
 * @param {Request} request
 * @param {string} path
 */
const isPlainForm = ({ headers }, path) =>
  !path.startsWith("/accounts/") && /x-www-form-urlencoded/.test(headers.get("Content-Type") ?? "");

/** An installed app has no Back button on the browser's own error page. @param {Request} request */
const sendForm = (request) => fetch(request).catch(() => Response.redirect(NOT_SENT, 303));

/** @param {Request} request */
async function startGame(request) {
  const options = new URLSearchParams(await request.clone().text());
  options.delete("csrfmiddlewaretoken");
  const response = await fromServer(request, false);
  return response ?? Response.redirect(`${START_ON_DEVICE}?${options}`, 303);
}

/**
 * @param {Request} request
 * @param {boolean} isPatient
 * @returns {Promise<Response | null>} null if the server is not to be had
 */
function fromServer(request, isPatient) {
  return new Promise((resolve) => {
    if (!isPatient) setTimeout(() => resolve(null), PATIENCE_MS);
    fetch(request).then(
      (response) => resolve(UNAVAILABLE.includes(response.status) ? null : response),
      () => resolve(null),
    );
  });
}

/**
 * Whether a game that the server does not know is in the outbox. See base/device-store.js.
 * @param {string} path
 * @returns {Promise<boolean>}
 */
function awaitsUpload(path) {
  return new Promise((resolve) => {
    const opening = indexedDB.open("cave");
    opening.onupgradeneeded = () => opening.transaction?.abort();
    opening.onerror = () => resolve(false);
    opening.onsuccess = () => {
      const items = opening.result.transaction("items").objectStore("items");
      const [keys, wanted] = [items.getAllKeys(), `outbox game ${path.split("/")[2]}`];
      keys.onerror = () => resolve(false);
      // A pupil's has their stamp in front.
      keys.onsuccess = () => resolve(keys.result.some((key) => String(key).endsWith(wanted)));
      opening.result.close();
    };
  });
}
