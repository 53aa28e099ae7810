// The offer of a game against the computer, while "Play anyone" finds nobody.

/** @import { Link } from "./link.js" */
import { find } from "../base/dom.js";
import { letSettle } from "../base/settling.js";
import { recall, remember } from "../base/storage.js";

const PATIENCE_MS = 15_000;
/** The search that this tab knows of, and since when, so that a reload does not restart the wait. */
const KEY = "quick-match";

/** @param {Link} link */
export function offerComputer(link) {
  const offer = find(".meanwhile");
  /** @type {{ id: string, since: number } | null} */
  let search = recall(KEY, "sessionStorage");
  let timer = 0;

  function show() {
    if (!offer.hidden) return;
    offer.hidden = false;
    // It pushes down all that follows it.
    for (const control of find("main").querySelectorAll(".button")) {
      const follows = offer.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (follows) letSettle(control);
    }
  }

  link.on("state", ({ challenges }) => {
    const open = challenges.find(
      ({ kind, pace, outcome }) => kind === "quick" && pace === "live" && !outcome,
    );
    if (open?.id !== search?.id) {
      search = open ? { id: open.id, since: Date.now() } : null;
      remember(KEY, search, "sessionStorage");
      offer.hidden = true;
    }
    clearTimeout(timer);
    if (search) timer = setTimeout(show, search.since + PATIENCE_MS - Date.now());
  });
}
