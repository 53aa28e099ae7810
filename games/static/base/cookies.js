// The server's cookies that scripts may read. Unlike a page, they are never out of date.

const TOKEN_URL = "/csrf-token/";

/** @param {string} name @returns {string} empty if there is no such cookie */
export function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
}

/**
 * Have the server bring its cookies up to date. Rejects if it cannot be reached.
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>} a CSRF token
 */
export async function renewCookies(signal) {
  return (await (await fetch(TOKEN_URL, { signal })).json()).token;
}

/** A sign-in in any tab outdates the token in the page, so requests use this one. */
export const csrfCookie = () => cookie("csrftoken");

/** Time for the cookie of a sign-in in another tab to arrive. */
export const SIGN_IN_MS = 3000;
