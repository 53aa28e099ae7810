// Tells the server the browser's time zone, and loads the page again if it was for another day.

const COOKIE = "utc_offset";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

export const minutesAhead = () => -new Date().getTimezoneOffset();
const setting = `${COOKIE}=${minutesAhead()}`;
const isSet = () => document.cookie.split("; ").includes(setting);
const wasSet = isSet();
const secure = location.protocol === "https:" ? "; secure" : "";
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and a new browser
document.cookie = `${setting}; path=/; max-age=${YEAR_SECONDS}; samesite=lax${secure}`;

// By the server's clock, since the device's may be wrong. It begins with the server's idea of today.
// A page from the device has no date of its own.
export const madeAt = document.querySelector("meta[name=made-at]")?.getAttribute("content");
/** @param {number} moment @returns {string} like 2027-01-31 */
export const dayHere = (moment) =>
  new Date(moment + minutesAhead() * 60_000).toISOString().slice(0, 10);

/** Never twice in a row, nor in a browser that refuses cookies. */
export const isReloading =
  !!madeAt && !madeAt.startsWith(dayHere(Date.parse(madeAt))) && !wasSet && isSet();
if (isReloading) location.reload();
