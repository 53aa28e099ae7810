// Tells a page when the player's data may have changed elsewhere: by the outbox, in another tab, or
// on another device while nobody was looking here. Nothing polls, and a hidden page is told nothing.

import { hasSentSinceRequest, onOutboxResponse } from "./outbox-sender.js";
import { isAfterBack, onChangeOf, remember } from "./storage.js";

const KEY = "data-changed";
/** Several games arrive in a row, and a tab that wakes hears several events. */
const BATCH_MS = 150;
/** A pointer that moves after this long is somebody who has come back to the screen. */
const AWAY_MS = 60_000;
const TIMEOUT_MS = 15_000;

/** Call it once the server has stored a change that this tab made. */
export const tellOtherTabs = () => remember(KEY, Math.random());

/** For a change that this page made by a socket, and does not show by itself. */
export const tellThisTab = () => dispatchEvent(new Event(KEY));

/** @param {() => void} look asks the server, and must not lead to `tellOtherTabs` by itself */
export function onStale(look) {
  let timer = 0;
  let movedAt = Date.now();
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => document.hidden || look(), BATCH_MS);
  };
  onOutboxResponse(({ isStillKept }) => isStillKept || soon());
  onChangeOf(KEY, soon);
  addEventListener("pageshow", ({ persisted }) => persisted && soon());
  addEventListener("pointermove", () => {
    if (Date.now() - movedAt > AWAY_MS) soon();
    movedAt = Date.now();
  });
  for (const type of ["focus", "online", KEY]) addEventListener(type, soon);
  document.addEventListener("visibilitychange", soon);
  if (isAfterBack() || hasSentSinceRequest()) soon();
}

/** This page as the server would make it now, or null if it cannot be had. */
export async function fetchThisPage(timeoutMs = TIMEOUT_MS) {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(timeoutMs) });
    if (!response.ok || response.redirected) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}
