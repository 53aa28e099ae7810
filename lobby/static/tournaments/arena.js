// A tournament's page, for its host, its players and anyone who is watching.

/** @import { Row, Standings } from "./protocol.js" */
import { ask, withdrawStaleQuestions } from "../base/dialog.js";
import { element, find, setAttribute, setHidden, setText } from "../base/dom.js";
import { formatNumber, gettext } from "../base/i18n.js";
import { namedByHost } from "../lobby/given-names.js";
import { renderList } from "../lobby/list.js";
import { shareTournament } from "../lobby/share.js";
import { goToGameOnce } from "../play/go-to-game.js";
import { Draft } from "./draft.js";
import { followTournament, page, tournamentId } from "./live-updates.js";
import { renameButton } from "./renaming.js";
import { showSettings } from "./settings.js";
import { nameOrAnonymous, renderStandings } from "./standings.js";

const isHost = Boolean(document.querySelector(".host"));
/** @type {HTMLFormElement | null} */
const naming = document.querySelector(".own-name");
const saved = { "own-name": naming?.dataset.saved ?? "" };
const nameDraft = naming && new Draft(naming, saved, "unsaved-name", "sessionStorage");

followTournament((standings) => {
  const { tournament, own } = standings;
  renderStandings(standings, {
    link: ({ id }) => `/tournaments/${tournamentId}/games/${id}/`,
    controls: isHost ? hostControls : undefined,
  });
  renderPages(tournament.pages);
  setText(find(".own-status"), ownStatus(standings));
  const place = own?.row && tournament.phase !== "waiting" && [own.row.rank, tournament.players];
  const words = place && gettext("Place %(rank)s of %(all)s", { rank: place[0], all: place[1] });
  setText(find(".own-place"), words || "");
  setAttribute(find(".own-game"), "href", `/play/${own?.game}/`);
  const unscored = own?.unscored && !own.game;
  setHidden(find(".own-unscored"), !unscored);
  const why = unscored && `${gettext("Your last game did not count.")} ${own.unscored}`;
  setText(find(".own-unscored"), why || "");
  if (own?.row?.name) nameDraft?.follow({ "own-name": own.row.name });
  const given = own?.is_named_by_host && !isHost && own.row?.name;
  setHidden(find(".own-given"), !given);
  setText(find(".own-given"), given ? namedByHost(given) : "");
  if (isHost) {
    setAttribute(find(".minutes-seen"), "value", String(tournament.minutes));
    showSettings(tournament);
  }
  withdrawStaleQuestions();
  if (own?.game && tournament.phase === "running") goToGameOnce(own.game);
});

/** A pupil has none. @type {HTMLInputElement | null} */
const ownName = document.querySelector("[name=own-name]");
ownName?.addEventListener("focus", () => ownName.select());
find("[data-share-tournament]").addEventListener("click", () => shareTournament(tournamentId));
find("main").addEventListener("click", async (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-confirm]");
  if (!(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const { form, name, value, dataset, title, textContent } = button;
  const verb = title || (textContent ?? "");
  const isOffered = () => !button.closest("[hidden]");
  if (!form || !(await ask(dataset.confirm ?? "", verb, isOffered))) return;
  // A twin, since the standings may have redrawn this one while the question was open.
  const twin = element("button", { name, value, formnovalidate: "", hidden: "" });
  form.append(twin);
  form.requestSubmit(twin);
});

/** A row has no status once the tournament is over. @param {Row} row */
function hostControls(row) {
  return [...(row.name ? [renameButton(row)] : []), ...(row.status ? [removeButton(row)] : [])];
}

/** @param {Row} row */
function removeButton({ id, name }) {
  const question = gettext("Remove %(name)s from the tournament?", { name: nameOrAnonymous(name) });
  const label = gettext("Remove");
  const attributes = {
    class: "button small",
    form: "removal",
    name: "entry",
    value: String(id),
    title: label,
    "aria-label": label,
    "aria-describedby": `entry-${id}`,
    "data-confirm": question,
  };
  return element("button", attributes, "✕");
}

/** @param {number} count */
function renderPages(count) {
  const pages = Array.from({ length: count }, (_, index) => ({ id: index + 1 }));
  setHidden(find(".pages"), count === 1 && page === "1");
  renderList(find(".pages"), pages, ({ id }) => {
    const link = element("a", { class: "chip", href: `?page=${id}` }, formatNumber(id));
    if (String(id) === page) link.setAttribute("aria-current", "page");
    return link;
  });
}

/** @param {Standings} standings */
function ownStatus({ tournament, own }) {
  if (own?.state === "removed") return gettext("You have been removed from this tournament.");
  if (tournament.phase === "over") {
    return own?.game
      ? gettext("Tournament over: this game no longer counts.")
      : gettext("The tournament is over.");
  }
  if (tournament.locked && !own && !isHost) {
    return gettext("This tournament takes no new players. Ask its host to let you in.");
  }
  if (own?.game) return gettext("The game is still on.");
  if (!own || own.state === "left") {
    return isHost ? gettext("You play only if you join.") : gettext("Join to play.");
  }
  if (own.state === "missed") return gettext("You were paused, since you did not play your game.");
  if (own.state === "paused") return gettext("You are paused.");
  if (own.is_apart) {
    return gettext("You get no games here, since a hidden room or another tournament holds you.");
  }
  if (tournament.phase === "waiting")
    return gettext("You are in. Your first game opens by itself.");
  if (tournament.is_last_call) return gettext("Time is nearly up, so no more games will start.");
  return gettext("Waiting for an opponent…");
}
