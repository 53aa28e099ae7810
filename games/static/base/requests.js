// HTTP requests to the server, and their refusals.

import { csrfCookie, renewCookies } from "./cookies.js";
import { gettext } from "./i18n.js";

/** @typedef {{ refused: string, message: string }} Refusal */

const TIMEOUT_MS = 20_000;
const FIRST_RETRY_MS = 1000;
const LATER_RETRY_MS = 5000;

/**
 * Ask the server something. Whatever goes wrong comes back as a refusal to show.
 * @template Answer
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @param {object} [options]
 * @param {unknown} [options.json] the body, in place of fields
 * @param {Record<string, string>} [options.headers]
 * @param {number} [options.timeoutMs]
 * @returns {Promise<Answer | Refusal>}
 */
export function post(url, fields = {}, { json, headers, timeoutMs } = {}) {
  const body = json
    ? new Blob([JSON.stringify(json)], { type: "application/json" })
    : new URLSearchParams(fields);
  return answerTo(async (signal) => {
    const token = csrfCookie() || (await renewCookies(signal));
    const all = { Accept: "application/json", "X-CSRFToken": token, ...headers };
    return fetch(url, { method: "POST", headers: all, body, signal });
  }, timeoutMs);
}

/**
 * @template Answer
 * @param {(signal: AbortSignal) => Promise<Response>} send
 * @returns {Promise<Answer | Refusal>}
 */
export async function answerTo(send, timeoutMs = TIMEOUT_MS) {
  try {
    const response = await send(AbortSignal.timeout(timeoutMs));
    if (response.ok) return await response.json();
    const body = await response.json().catch(() => null);
    if (typeof body?.refused === "string" && typeof body.message === "string") return body;
    if (response.status < 500) {
      const message = gettext("This page is out of date. Reload it to carry on.");
      return { refused: "stale-page", message };
    }
    return serverProblem();
  } catch {
    const message = gettext(
      "The server cannot be reached. This page carries on when the link returns.",
    );
    return { refused: "offline", message };
  }
}

/** @returns {Refusal} */
export function serverProblem() {
  const message = gettext("The server had a problem. This page will try again.");
  return { refused: "failed", message };
}

/** @param {Refusal} refusal */
export const retryDelay = ({ refused }) => (refused === "busy" ? FIRST_RETRY_MS : LATER_RETRY_MS);

/** @param {Refusal} refusal */
export function titleOf({ refused }) {
  if (refused === "playing" || refused === "live-position") {
    return gettext("No help during live games");
  }
  if (refused === "no-player") return gettext("Cookies are needed");
  // Translators: The server has too much to do just now.
  if (refused === "busy" || refused === "limit") return gettext("Busy");
  return refused === "offline" ? gettext("Offline") : gettext("Something went wrong");
}

/**
 * Read something that a page can do without. Null if it cannot be had just now.
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
export const fetchJson = (url, signal) =>
  fetch(url, { signal })
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
