// A page is made for one visitor. If the browser has since become another, by a sign-in, a sign-out
// or a deletion, the page hides itself and loads again, with what was typed in it.

import { cookie, renewCookies } from "./cookies.js";
import { readTyped, restoreTyped } from "./form-state.js";
import { isPupils, onEachShowing, recall, remember, stampOfPage } from "./storage.js";

const root = document.documentElement;
const wasPosted = root.hasAttribute("data-posted");
let madeFor = stampOfPage();

/** What the page before this one left, if it was loaded again for another visitor. */
const handedOver = recall("handover", "sessionStorage");

export function watchIdentity() {
  remember("handover", null, "sessionStorage");
  if (madeFor === undefined) return;
  // Otherwise a cookie that scripts cannot read would have the page load for ever.
  if (handedOver) madeFor = cookie("identity");
  onEachShowing(() => {
    root.hidden = false; // the visitor may have left before the page could load again
    check();
  });
  for (const type of ["focus", "storage"]) addEventListener(type, check);
  document.addEventListener("visibilitychange", check);
}

/** Call this once the page's fields exist. */
export function restoreHandover() {
  if (handedOver?.path === location.pathname) restoreTyped(handedOver.typed);
}

/** For a session that may have been ended from elsewhere, which no cookie shows yet. */
export function confirmIdentity() {
  renewCookies().then(check, () => {
    // With no link, the next page will find out.
  });
}

function check() {
  const now = cookie("identity");
  // Writing a new value tells the other tabs.
  remember("identity", now);
  // A first game or puzzle makes a visitor a guest, and leaves the page true.
  if (madeFor === "" && now.startsWith("guest")) madeFor = now;
  // A form on its way is about to replace the page, and a reload would cancel it.
  if (now === madeFor || root.hidden || document.querySelector("form[method][aria-busy]")) return;
  root.hidden = true;
  // A child who went on here would be a guest, and lose what they did.
  if (isPupils(madeFor ?? "") && /^guest|^$/.test(now)) return location.replace("/card/?ended");
  // In a page out of the HTTP cache, the browser has yet to put back what was typed.
  if (document.readyState === "complete") loadAgain();
  else addEventListener("pageshow", () => setTimeout(loadAgain), { once: true });
}

/** With what was typed or chosen in it. */
export function loadAgain() {
  const typed = readTyped({ evenDefaults: wasPosted });
  remember("handover", { path: location.pathname, typed }, "sessionStorage");
  // Reloading the answer to a form would send the form again.
  if (wasPosted) location.replace(location.pathname + location.search);
  else location.reload();
}
