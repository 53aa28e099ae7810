// Players online, and the games that they are playing.

/** @import { Link } from "./link.js" */
/** @import { People } from "./people.js" */
/** @import { Entry, GameLink, Roster, State } from "./protocol.js" */
import { element, find, setHidden, setText } from "../base/dom.js";
import { keepForTab } from "../base/form-state.js";
import { asFigure, formatNumber, gettext, interleave, ngettext, pgettext } from "../base/i18n.js";
import { shownName } from "../base/shown-name.js";
import { challenged } from "./challenges.js";
import { button, nameTag, renderList } from "./list.js";
import { botTerms, daysTerms, isByDays, onTermsChange, optionLabel, terms } from "./terms.js";

/** With more players than this, finding one by eye gets slow. */
const SEARCH_FROM = 6;
const STATUS_NOTES = {
  playing: pgettext("player", "playing"),
  closed: pgettext("player", "not taking challenges"),
  free: "",
};

/** @typedef {Entry & { asked: boolean, daysOnly: boolean, muted: boolean, differences: string }} Row */

export class RosterView {
  #root = find("#online");
  /** @type {HTMLInputElement} */
  #search = find("[type=search]", this.#root);
  #people;
  #challenge;
  /** @type {State | undefined} */
  #state;
  /** @type {Roster | undefined} */
  #roster;

  /**
   * @param {Link} link
   * @param {People} people
   * @param {(playerId: number, terms: Record<string, unknown>) => void} challenge
   */
  constructor(link, people, challenge) {
    this.#people = people;
    this.#challenge = challenge;
    link.on("state", (state) => {
      this.#state = state;
      this.#render();
    });
    link.on("roster", (roster) => {
      this.#roster = roster;
      this.#render();
    });
    onTermsChange(() => this.#render());
    keepForTab(this.#search, "search");
    const search = () => link.request({ type: "search", text: this.#search.value });
    this.#search.addEventListener("input", search);
    link.on("status", (status) => status === "open" && this.#search.value && search());
  }

  #render() {
    if (!this.#state || !this.#roster) return;
    const { me, challenges, blocks, live_games: ownGames } = this.#state;
    const { players, others, games, search } = this.#roster;
    const { rated } = terms();
    const byDays = isByDays(terms());
    const rows = players
      .filter(({ id }) => id !== me.id)
      .map((entry) => ({
        ...entry,
        rating: rated ? entry.rating : undefined,
        daysOnly: Boolean(entry.available_by_days && (byDays || entry.friend)),
        asked: challenged(challenges, paceFor(entry, byDays)).includes(entry.id),
        differences: entry.bot ? differencesFor(entry) : "",
        muted: blocks.some(({ player }) => player.id === entry.id),
      }));
    const [people, bots] = [rows.filter(({ bot }) => !bot), rows.filter(({ bot }) => bot)];
    renderList(find(".others", this.#root), people, (row) => this.#drawRow(row));
    renderList(find(".bots ul", this.#root), bots, (row) => this.#drawRow(row));
    setHidden(find(".bots", this.#root), !bots.length);
    setText(find(".count", this.#root), `· ${formatNumber(others + 1)}`);
    setHidden(find(".alone", this.#root), others > 0);
    setHidden(this.#search, others + bots.length < SEARCH_FROM && !this.#search.value);
    const shown = search ? rows : people;
    setText(find(".footnote", this.#root), footnote(shown.length, others, search));

    const watchable = games.filter(({ id }) => !ownGames.some((own) => own.id === id));
    setHidden(find("#games"), !watchable.length);
    renderList(find("#games ul"), watchable, drawGame);
  }

  /** @param {Row} row */
  #drawRow(row) {
    const name = nameTag(shownName(row), { id: `online-${row.id}` });
    const status = row.game ? "playing" : row.available ? "free" : "closed";
    const notes = [
      row.rating && asFigure(row.rating),
      relationOf(row),
      row.muted && pgettext("player", "muted"),
      STATUS_NOTES[status],
      row.available && row.differences,
      row.daysOnly && pgettext("player", "days per move only"),
    ];
    const note = element("small", {}, notes.filter(Boolean).join(" · "));
    const item = element(
      "li",
      { "data-status": status, class: row.friend ? "friend" : row.room_mate ? "room-mate" : "" },
      element("p", {}, name, " ", note),
    );
    const described = { "aria-describedby": name.id };
    item.classList.toggle("crowded", Boolean(row.game && (row.daysOnly || row.asked)));
    if (row.game) item.append(watchLink(row.game, name.id));
    if (row.asked) {
      const attributes = { type: "button", class: "button", "aria-disabled": "true", ...described };
      item.append(element("button", attributes, gettext("Waiting…")));
    } else if (row.available || row.daysOnly) {
      const challenge = () => this.#challenge(row.id, termsFor(row));
      item.append(button(pgettext("verb", "Challenge"), challenge, described));
    }
    item.append(this.#people.optionsButton(row, name.id));
    return item;
  }
}

/** @param {Row} row */
function termsFor({ bot, variant, daysOnly }) {
  if (bot) return botTerms(variant);
  return daysOnly ? daysTerms() : terms();
}

/** That of a challenge to them. @param {Entry} entry @param {boolean} byDays */
const paceFor = ({ bot, game }, byDays) => (!bot && (byDays || game) ? "days" : "live");

/** The rules and the clock of a game with a bot, where they are not those chosen. @param {Entry} bot */
function differencesFor({ variant }) {
  const [chosen, played] = [terms(), botTerms(variant)];
  const differing = ["variant", "clock"].filter((name) => played[name] !== chosen[name]);
  return differing.map((name) => optionLabel(name, played[name])).join(" · ");
}

/** @param {Entry} entry */
function relationOf({ friend, room_mate, guest }) {
  if (friend) return pgettext("player", "friend");
  return room_mate ? pgettext("player", "in your room") : guest && pgettext("player", "guest");
}

/** @param {number} shown @param {number} others @param {string} search */
function footnote(shown, others, search) {
  if (search) return shown ? "" : gettext("Nobody online has that name. Try fewer letters.");
  if (shown >= others) return "";
  return ngettext(
    // Translators: How many players are online besides those in the list.
    "And %(count)s more. Search to find someone.",
    "And %(count)s more. Search to find someone.",
    others - shown,
  );
}

/** @param {GameLink} game */
function drawGame({ id, x, o, clock }) {
  const names = { x: nameTag(x, { class: "name x" }), o: nameTag(o, { class: "name o" }) };
  // Translators: "v" is short for versus, between two players' names.
  const players = interleave(gettext("%(x)s v %(o)s"), names);
  const note = element("small", {}, asFigure(clock));
  const about = element("p", { id: `game-${id}` }, ...players, " ", note);
  return element("li", {}, about, watchLink(id, about.id));
}

/** @param {string} gameId @param {string} describedBy */
function watchLink(gameId, describedBy) {
  const href = `/play/${gameId}/`;
  return element(
    "a",
    { class: "button", href, "aria-describedby": describedBy },
    pgettext("verb", "Watch"),
  );
}
