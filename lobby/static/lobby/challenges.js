// The cards for open challenges.

import { toast } from "../base/dialog.js";
import { gettext, interleave } from "../base/i18n.js";
import { playSound } from "../base/sound.js";
import { remember } from "../base/storage.js";
/** @import { Link } from "./link.js" */
/** @import { Challenge } from "./protocol.js" */
import { signalInTitle } from "../base/tab-title.js";
import { goToGameOnce } from "../play/go-to-game.js";
import { button, nameTag, notice, renderList } from "./list.js";

/**
 * Fill each `[data-challenges]` with the kinds that it names, up to its `data-most`.
 * @param {Link} link
 * @param {(invitation: Challenge) => void} [shareInvite]
 */
export function showChallenges(link, shareInvite) {
  /** @type {Set<string>} */
  let wereOpen = new Set();
  let hasHadState = false;
  link.on("state", ({ challenges, live_games: games }) => {
    const open = challenges.filter(({ outcome }) => !outcome);
    // Nobody sits and waits for a days game, or leaves a live one for it. The lobby shows them all.
    const awaited = open.filter((one) => one.pace === "live" || (one.incoming && !games.length));
    for (const list of document.querySelectorAll("[data-challenges]")) {
      const kinds = list.getAttribute("data-challenges") ?? "";
      const listed = shareInvite ? open : awaited;
      const shown = listed.filter((c) => kinds.includes(c.incoming ? "incoming" : c.kind));
      const most = Number(list.getAttribute("data-most") ?? Infinity);
      renderList(list, shown.slice(0, most), (challenge) => card(challenge, link, shareInvite));
    }

    const incoming = awaited.filter((challenge) => challenge.incoming);
    const name = incoming[0]?.other?.name;
    signalInTitle("challenge", name ? gettext("%(name)s challenges you", { name }) : null);
    const fresh = incoming.filter(({ id }) => !wereOpen.has(id));
    // A days challenge is there for a week, and must not ring on every page.
    if (fresh.some(({ pace }) => pace === "live" || hasHadState)) playSound("alert");
    hasHadState = true;
    for (const challenge of challenges.filter(({ id }) => wereOpen.has(id))) {
      const news = whyClosed(challenge, open);
      if (news) toast(news);
    }
    wereOpen = new Set(open.map(({ id }) => id));
    // For this browser's other pages, which were made before the wait began.
    remember("waiting", awaited.length || games.length ? true : null);
  });
}

/** A live game is followed when the state shows it. @param {Link} link @param {string} id */
export async function accept(link, id) {
  const done = await link.request({ type: "accept", challenge: id });
  if (done?.subject && !link.state?.live_games.length) goToGameOnce(done.subject);
}

/**
 * @param {Challenge} challenge
 * @param {Link} link
 * @param {(invitation: Challenge) => void} [shareInvite]
 */
function card(challenge, link, shareInvite) {
  const { id, kind, incoming, other, pace } = challenge;
  const terms = [challenge.terms, challenge.score].filter(Boolean).join(" · ");
  /** @param {string} type */
  const sends = (type) => () => link.request({ type, challenge: id });
  const name = nameTag(other?.name ?? "");
  if (incoming) {
    return notice("alert", interleave(gettext("%(name)s challenges you"), { name }), terms, [
      button(gettext("Decline"), sends("decline")),
      button(gettext("Accept"), () => accept(link, id), { class: "button primary" }),
    ]);
  }
  const small = { class: "button small" };
  const buttons = [button(gettext("Cancel"), sends("cancel"), small)];
  if (kind === "invite" && shareInvite) {
    buttons.unshift(button(gettext("Show link"), () => shareInvite(challenge), small));
  }
  const headline = {
    direct: interleave(gettext("Waiting for %(name)s"), { name }),
    quick: [pace === "live" ? gettext("Looking for an opponent") : gettext("Your offer is open")],
    invite: [gettext("Your invitation is open")],
  };
  return notice("waiting", headline[kind], terms, buttons);
}

/**
 * What to tell this player about a challenge that closed by no act of theirs.
 * @param {Challenge} challenge
 * @param {Challenge[]} open
 */
function whyClosed({ kind, incoming, other, outcome }, open) {
  const name = other?.name ?? "";
  if (incoming) {
    const renewed = open.some((next) => next.incoming && next.other?.id === other?.id);
    if (outcome === "cancelled" && !renewed) {
      return gettext("%(name)s withdrew the challenge.", { name });
    }
    return outcome === "expired"
      ? gettext("You missed a challenge from %(name)s.", { name })
      : null;
  }
  if (outcome === "declined") return gettext("%(name)s declined your challenge.", { name });
  if (outcome === "superseded" && other) {
    return gettext("Your challenge to %(name)s closed when another game began.", { name });
  }
  if (outcome !== "expired") return null;
  return {
    direct: gettext("%(name)s did not answer. Try someone else.", { name }),
    quick: gettext("Nobody wanted that game. Try another clock, or play a friend."),
    invite: gettext("Your invitation has expired. You can make another."),
  }[kind];
}
