// Live updates of a tournament's page and its projector: the socket, and the parts that come and go.

/** @import { Incoming, Standings } from "./protocol.js" */
import { toastOnNextPage } from "../base/dialog.js";
import { find, pageData, setAttribute, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { letSettle } from "../base/settling.js";
import { Socket } from "../base/socket.js";
import { Countdown } from "./countdown.js";

export const { tournament: tournamentId = "", page = "" } = find("main").dataset;

/** @param {(standings: Standings) => void} render */
export function followTournament(render) {
  /** @type {Standings} */
  const first = pageData("standings");
  const countdown = new Countdown(first);
  let refusal = "";

  /** @param {Standings} standings */
  function show(standings) {
    setText(find("h1 bdi"), standings.tournament.name || gettext("Tournament"));
    setText(find(".terms"), standings.tournament.terms);
    const view = page === "projector" ? "projector/" : "";
    setAttribute(find(".successor"), "href", `/tournaments/${standings.successor}/${view}`);
    countdown.follow(standings);
    showWhatApplies(factsOf(standings), standings !== first);
    render(standings);
  }

  show(first);
  new Socket(`/ws/tournaments/${tournamentId}/${page}/`, {
    /** @param {Incoming} message */
    message(message) {
      if (message.type === "standings" && roleIn(message) !== roleIn(first)) {
        location.replace(location.pathname + location.search);
      } else if (message.type === "standings") show(message);
      if (message.type === "refused") refusal = message.message;
      if (message.type === "cancelled") {
        toastOnNextPage(gettext("That tournament was cancelled."));
        location.replace("/tournaments/");
      }
    },
    state(link) {
      document.body.dataset.tournamentLink = link;
      const down = link === "down" ? gettext("Connection lost. Reconnecting…") : "";
      setText(find(".link-trouble"), link === "refused" ? refusal : down);
    },
  });
}

/** @param {Standings["own"]} own */
const hasPlace = (own) => Boolean(own) && own?.state !== "left";

/** The page comes with one role's forms, so a change needs it afresh. @param {Standings} standings */
const roleIn = ({ own, is_host: isHost }) => `${isHost} ${hasPlace(own)}`;

/** @param {Standings} standings */
function factsOf({ tournament, own, successor, is_host: isHost }) {
  return new Set([
    tournament.phase,
    tournament.public ? "public" : "private",
    tournament.locked ? "locked" : "unlocked",
    (!tournament.locked || own || isHost) && "may-join",
    (!own?.is_named_by_host || isHost) && "may-rename",
    successor ? "has-successor" : "last",
    !tournament.players && "empty",
    own?.state,
    hasPlace(own) && own?.state !== "removed" && "entered",
    own?.game && "in-game",
    own?.state === "active" && own.is_apart && !tournament.public && "may-return",
  ]);
}

/**
 * `data-when="a|b c"` shows a part while a or b holds, and c does too.
 * @param {Set<unknown>} facts
 * @param {boolean} isUnasked
 */
function showWhatApplies(facts, isUnasked) {
  /** @type {NodeListOf<HTMLElement>} */
  const parts = document.querySelectorAll("[data-when]");
  for (const part of parts) {
    const conditions = (part.dataset.when ?? "").split(" ");
    const applies = conditions.every((any) => any.split("|").some((fact) => facts.has(fact)));
    if (applies && part.hidden && isUnasked) {
      const buttons = part.matches(".button") ? [part] : part.querySelectorAll("button");
      for (const button of buttons) letSettle(button);
    }
    part.hidden = !applies;
  }
}
