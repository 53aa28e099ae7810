// Messages that the review and the analysis board share, and their button that copies the link.

/** @import { Refusal } from "../base/requests.js" */
import { copyText } from "../base/clipboard.js";
import { toast } from "../base/dialog.js";
import { find } from "../base/dom.js";
import { gettext } from "../base/i18n.js";

export const ASSISTED = gettext(
  "Your unfinished game is now marked as helped. You can still play on.",
);

/** @param {() => string | null} [prepare] brings the address up to date, and says what it lacks */
export function bindCopyLink(prepare) {
  find(".copy-link").addEventListener("click", async () => {
    const lack = prepare?.();
    const outcome = (await copyText(location.href))
      ? gettext("Link copied.")
      : gettext("This browser would not copy it. The link is the one in your address bar.");
    toast(lack ? `${outcome} ${lack}` : outcome);
  });
}

/** For a request that the page does not send again by itself. @param {Refusal} refusal */
export function whyNotNow({ refused, message }) {
  const isUnanswered = refused === "offline" || refused === "failed";
  return isUnanswered ? gettext("The server did not answer. Try again.") : message;
}
