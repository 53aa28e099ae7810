// Under a finished game: the two players' lasting score, and the way to become friends.

/** @import { Link } from "./link.js" */
import { element, find } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { friendButtons, scoreAgainst, standingOf } from "./friendship.js";
import { renderList } from "./list.js";

const place = element("div", { class: "rivalry" });
find(".move-card").prepend(place);
/** @type {Promise<string> | undefined} */
let asked;

/** @param {Link} link */
export async function showRivalry(link) {
  const id = link.state?.game_chat?.opponent.id;
  if (!id) return;
  asked ??= scoreAgainst(id);
  const score = await asked;
  const standing = standingOf(link, id);
  const isBlocked = link.state?.blocks.some(
    ({ player, kind }) => player.id === id && kind === "block",
  );
  renderList(place, [{ id, standing, isBlocked }], () => {
    const past = element("a", { href: `/players/${id}/` }, score || gettext("Past games"));
    const [step, note] = friendButtons(link, id);
    const isSettled = standing === "friend" || standing === "asked";
    return element("p", {}, past, isBlocked ? "" : isSettled ? note : step);
  });
}
