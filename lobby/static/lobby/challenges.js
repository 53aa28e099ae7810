// The cards for open challenges.

import { toast } from "../base/dialog.js";
import { find } from "../base/dom.js";
import { gettext, interleave } from "../base/i18n.js";
import { keepInFront } from "../base/in-front.js";
import { shownName } from "../base/shown-name.js";
import { playSound } from "../base/sound.js";
import { onChangeOf, recall, remember } from "../base/storage.js";
/** @import { Link } from "./link.js" */
/** @import { Challenge } from "./protocol.js" */
import { signalInTitle } from "../base/tab-title.js";
import { goToGameOnce } from "../play/go-to-game.js";
import { button, nameTag, notice, renderList } from "./list.js";

/** The days challenges whose cards this browser shows no more. They stay in the player's list. */
const PUT_ASIDE = "challenges-put-aside";

/**
 * Fill each `[data-challenges]` with the kinds that it names, up to its `data-most`.
 * Of those that come to the player, `incoming` are the live ones, and `days` the rest.
 * @param {Link} link
 * @param {(invitation: Challenge) => void} [shareInvite]
 */
export function showChallenges(link, shareInvite) {
  /** @type {Set<string>} */
  let wereOpen = new Set();
  let hasHadState = false;
  let byDays = "";
  keepInFront(find("[data-challenges=incoming]"));

  function render() {
    if (!link.state) return;
    const open = link.state.challenges.filter(({ outcome }) => !outcome);
    const live = open.filter(({ pace }) => pace === "live");
    const incoming = live.filter((one) => one.incoming);
    // A days challenge gives way to all that is live, and has no card beside the list that has it.
    const mayAsk = !(
      incoming.length ||
      link.state.live_games.length ||
      document.getElementById("turns")
    );
    const days = open.filter((one) => mayAsk && one.incoming && !putAside().includes(one.id));
    // Nobody sits and waits for a days game, so only the lobby shows the player's own.
    const own = (shareInvite ? open : live).filter((one) => !one.incoming);
    for (const list of document.querySelectorAll("[data-challenges]")) {
      const kinds = list.getAttribute("data-challenges") ?? "";
      const shown = { incoming, days }[kinds] ?? own.filter(({ kind }) => kinds.includes(kind));
      const most = Number(list.getAttribute("data-most") ?? Infinity);
      renderList(list, shown.slice(0, most), (one) => card(one, link, render, shareInvite));
    }
    const name = incoming[0]?.other?.name;
    signalInTitle("challenge", name ? gettext("%(name)s challenges you", { name }) : null);
  }

  onChangeOf(PUT_ASIDE, render);
  link.on("state", ({ challenges, live_games: games }) => {
    render();
    const open = challenges.filter(({ outcome }) => !outcome);
    const awaited = open.filter((one) => one.pace === "live" || (one.incoming && !games.length));
    const fresh = awaited.filter(({ id, incoming }) => incoming && !wereOpen.has(id));
    // A days challenge is there for a week, and must not ring on every page.
    if (fresh.some(({ pace }) => pace === "live" || hasHadState)) playSound("alert");
    hasHadState = true;
    const before = byDays;
    byDays = challenges.map((one) => (one.pace === "days" ? JSON.stringify(one) : "")).join("");
    if (byDays !== before) dispatchEvent(new Event("challenges-changed"));
    for (const challenge of challenges.filter(({ id }) => wereOpen.has(id))) {
      const news = whyClosed(challenge, open);
      if (news) toast(news);
    }
    wereOpen = new Set(open.map(({ id }) => id));
    // For this browser's other pages, which were made before the wait began.
    remember("waiting", awaited.length || games.length ? true : null);
  });
}

/** @returns {string[]} */
const putAside = () => recall(PUT_ASIDE) ?? putAsideHere;
/** For a browser that stores nothing. @type {string[]} */
let putAsideHere = [];

/** @param {string} id @param {Link} link */
function putCardAside(id, link) {
  const known = link.state?.challenges.map((one) => one.id) ?? [];
  putAsideHere = [id, ...putAside().filter((one) => known.includes(one))];
  remember(PUT_ASIDE, putAsideHere);
}

/** The ids of those whom the player has asked at a pace. @param {Challenge[]} all @param {string} pace */
export const challenged = (all, pace) =>
  all.filter((c) => !c.outcome && !c.incoming && c.pace === pace).map((c) => c.other?.id);

/** A live game is followed when the state shows it. @param {Link} link @param {string} id */
export async function accept(link, id) {
  const done = await link.request({ type: "accept", challenge: id });
  if (done?.subject && !link.state?.live_games.length) goToGameOnce(done.subject);
}

/**
 * @param {Challenge} challenge
 * @param {Link} link
 * @param {() => void} redraw
 * @param {(invitation: Challenge) => void} [shareInvite]
 */
function card(challenge, link, redraw, shareInvite) {
  const { id, kind, incoming, other, pace } = challenge;
  const terms = [challenge.terms, challenge.score].filter(Boolean).join(" · ");
  /** @param {string} type */
  const sends = (type) => () => link.request({ type, challenge: id });
  const name = nameTag(other ? shownName(other) : "");
  if (incoming) {
    const later = button(gettext("Not now"), () => {
      putCardAside(id, link);
      redraw();
    });
    return notice("alert", interleave(gettext("%(name)s challenges you"), { name }), terms, [
      ...(pace === "days" ? [later] : []),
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
function whyClosed({ kind, incoming, other, outcome, pace }, open) {
  const name = other ? shownName(other) : "";
  if (incoming) {
    const renewed = open.some(
      (next) => next.incoming && next.other?.id === other?.id && next.pace === pace,
    );
    if (outcome === "cancelled" && !renewed) {
      return gettext("%(name)s withdrew the challenge.", { name });
    }
    return outcome === "expired"
      ? gettext("You missed a challenge from %(name)s.", { name })
      : null;
  }
  if (pace === "days" && document.getElementById("turns")) return null; // the list tells of it
  if (outcome === "declined") return gettext("%(name)s declined your challenge.", { name });
  if (outcome === "superseded" && other) {
    return gettext("Your challenge to %(name)s closed when another game began.", { name });
  }
  if (outcome !== "expired") return null;
  return {
    direct: gettext("%(name)s did not answer. Try someone else.", { name }),
    quick: gettext("Nobody wanted that game. Try later, or play a friend."),
    invite: gettext("Your invitation has expired. You can make another."),
  }[kind];
}
