// The player's friendship and score with another player.

/** @import { Link } from "./link.js" */
import { element } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { fetchJson } from "../base/requests.js";
import { letSettle } from "../base/settling.js";
import { IS_PUPIL } from "../base/storage.js";
import { button } from "./list.js";

/** @param {Link} link @param {number} playerId */
export const standingOf = ({ state }, playerId) =>
  state?.friends.find(({ player }) => player.id === playerId)?.standing ?? "stranger";

/** In words. Empty if they have no result yet, or it cannot be had. @param {number} playerId */
export async function scoreAgainst(playerId) {
  const answer = await fetchJson(`/lobby/score/${playerId}/`);
  return String(answer?.score ?? "");
}

/**
 * The next step of a friendship, which takes the place of the last.
 * @param {Link} link
 * @param {number} player
 * @param {(reason: string) => void} [refused]
 */
export function friendButtons(link, player, refused) {
  /** @param {string} label @param {string} type */
  const step = (label, type) => {
    const control = button(label, () => link.request({ type, player }, refused));
    letSettle(control);
    return control;
  };
  /** @param {string} text */
  const note = (text) => element("span", { class: "muted" }, text);
  switch (standingOf(link, player)) {
    case "friend":
      return [step(gettext("Remove friend"), "unfriend"), note(gettext("You are friends."))];
    case "asked":
      return [
        step(gettext("Withdraw"), "unfriend"),
        note(gettext("You have asked to be friends.")),
      ];
    case "asking":
      return [step(gettext("Agree to be friends"), "befriend"), step(gettext("No"), "unfriend")];
    default:
      return [
        step(gettext("Add friend"), "befriend"),
        // A pupil's chat is for their teacher to set.
        ...(IS_PUPIL
          ? []
          : [note(gettext("If they agree, you can type freely, and play while apart."))]),
      ];
  }
}
