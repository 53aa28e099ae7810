// The lobby page.

/** @import { Request } from "./protocol.js" */
import { offerAlertsBelow } from "../alerts/offer.js";
import { toast } from "../base/dialog.js";
import { element, find, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { goToGameOnce } from "../play/go-to-game.js";
import { showChallenges } from "./challenges.js";
import { showFriends } from "./friends.js";
import { tellOfGivenNames } from "./given-names.js";
import { Link } from "./link.js";
import { button, notice, renderList } from "./list.js";
import { followLiveGames } from "./live-games.js";
import { offerComputer } from "./meanwhile.js";
import { showOffers } from "./offers.js";
import { People } from "./people.js";
import { showProfile } from "./profile.js";
import { Rooms } from "./rooms.js";
import { RosterView } from "./roster.js";
import { shareInvite } from "./share.js";
import { daysTerms, isByDays, terms } from "./terms.js";

const link = new Link("/ws/lobby/");
const people = new People(link);
const rooms = new Rooms(link, people);
/** The challenges that were made on this page. @type {Set<string | undefined>} */
const madeHere = new Set();
/** @param {Request} request */
async function ask(request) {
  const id = (await link.request(request))?.subject;
  madeHere.add(id);
  followDaysGames();
  return id;
}

/** Go to a days game that was asked for just now. One from an earlier visit is only listed. */
function followDaysGames() {
  for (const { id, pace, game } of link.state?.challenges ?? []) {
    if (pace !== "days" || !game || !madeHere.delete(id)) continue;
    // A live game comes first.
    if (!link.state?.live_games.length) goToGameOnce(game);
  }
}

new RosterView(link, people, (player, terms) => ask({ type: "challenge", player, terms }));
showFriends(link, people, (player) => ask({ type: "challenge", player, terms: daysTerms() }));
showOffers(link);
showCircles();
showProfile(link, people);
showChallenges(link, shareInvite);
offerComputer(link);
followLiveGames(link);
tellOfGivenNames(link, toast);
link.on("state", followDaysGames);
link.on("state", ({ challenges }) => {
  const left = challenges.find(
    ({ incoming, outcome, kind, pace }) =>
      !incoming && !outcome && (kind === "invite" || pace === "days"),
  );
  if (left)
    offerAlertsBelow(find(left.kind === "direct" ? "[data-challenges=direct]" : ".start-card"));
});

find("[data-start=quick]").addEventListener("click", () => {
  ask({ type: "quick-match", terms: terms() });
});
find("[data-start=offer]").addEventListener("click", async () => {
  if (!(await ask({ type: "quick-match", terms: daysTerms() }))) return;
  find("[data-challenges~=quick]").scrollIntoView({ block: "nearest" });
});
const playAFriend = find("[data-start=invite]");
playAFriend.addEventListener("click", async () => {
  const chosen = terms();
  const id = await ask({ type: "invite", terms: chosen });
  if (id) shareInvite({ id, pace: isByDays(chosen) ? "days" : "live" });
});
// While a card calls the player to a game, its button is the screen's main one.
link.on("state", ({ challenges, live_games: games, class_calls: calls }) => {
  const isCalled =
    games.length ||
    calls.length ||
    challenges.some(({ incoming, outcome }) => incoming && !outcome);
  find(".ways-to-play button:not([hidden])").classList.toggle("primary", !isCalled);
});

link.on("status", (status) => {
  const problems = { down: gettext("Connection lost. Reconnecting…"), refused: link.problem };
  setText(find(".link-status"), status === "down" || status === "refused" ? problems[status] : "");
});

// The pages behind shared links send people here with the room or the invitation to show.
link.on("state", ({ challenges }) => {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [room, invite] = [asked.get("room"), asked.get("invite")];
  if (!room && !invite) return;
  history.replaceState(null, "", location.pathname);
  if (room) rooms.open(room);
  const invitation = challenges.find(({ id }) => id === invite);
  if (invitation) shareInvite(invitation);
});

/** Say why the lobby shows only some people: a hidden room, or a private tournament. */
function showCircles() {
  link.on("state", ({ me, rooms, private_tournaments: tournaments, unpaired_in: unpaired }) => {
    const holding = rooms.filter((room) => room.closed && !room.apart.includes(me.id));
    const closed = holding.some(({ name }) => !name) ? [""] : [];
    const classes = holding.filter(({ name }) => name).map(({ code }) => code);
    const place = find("[data-circles]");
    const all = [...closed, ...classes, ...tournaments, ...unpaired];
    const circles = all.map((id) => {
      const name = holding.find(({ code }) => code === id)?.name;
      return { id, name, isUnpaired: unpaired.includes(id) };
    });
    renderList(place, circles, ({ id, name, isUnpaired }) => {
      const detail = gettext("You see and play only its people, and strangers do not see you.");
      if (name) {
        const stepOut = () => link.request({ type: "step-out", room: id });
        const ways = "mayStepOut" in place.dataset ? [button(gettext("Step out"), stepOut)] : [];
        return notice("waiting", [gettext("You are with %(name)s", { name })], detail, ways);
      }
      if (!id) return notice("waiting", [gettext("You are in a hidden room")], detail, []);
      const href = `/tournaments/${id}/`;
      const way = element("a", { class: "button", href }, gettext("Standings"));
      if (isUnpaired) {
        const why = gettext("A hidden room or another tournament holds you.");
        return notice("alert", [gettext("You get no games in your tournament")], why, [way]);
      }
      return notice("waiting", [gettext("You are in a private tournament")], detail, [way]);
    });
  });
}
