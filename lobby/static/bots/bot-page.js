// A bot's page. It opens the lobby's socket only to challenge, block or report the bot.

/** @import { People } from "../lobby/people.js" */
import { toast } from "../base/dialog.js";
import { find } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { post } from "../base/requests.js";
import { tellThisTab } from "../base/staleness.js";

/** @type {People | undefined} */
let people;

// On the document, since the page's main part is replaced when it goes stale.
document.addEventListener("click", async ({ target }) => {
  const pressed = target instanceof Element && target.closest("[data-challenge], [data-options]");
  if (!(pressed instanceof HTMLElement)) return;
  const { bot: id, name = "" } = find("[data-bot]").dataset;
  const link = await connect();
  if (!link) return;
  if (pressed.hasAttribute("data-challenge")) {
    const terms = { variant: pressed.dataset.variant };
    link.request({ type: "challenge", player: Number(id), terms });
  } else {
    const { People } = await import("../lobby/people.js");
    people ??= new People(link);
    people.show({ id: Number(id), name, bot: true });
  }
});

// A block takes the Challenge button away.
find("#person").addEventListener("close", tellThisTab);

/** A visitor who has not played yet becomes a guest first. */
async function connect() {
  /** @type {{ refused?: string, message?: string }} */
  const { refused, message = "" } = await post("/outbox/player/");
  if (!refused) return (await import("../lobby/calls.js")).link;
  const isPassing = refused === "offline" || refused === "failed";
  toast(isPassing ? gettext("The server cannot be reached. Try again in a moment.") : message);
  return null;
}
