// What to do after a game: try again from where it turned, change opponent, learn, or share a win.

/** @import { GameController } from "./game-controller.js" */
/** @import { TurningPoint } from "./turning-point.js" */
import { find, setAttribute, setHidden, setText } from "../base/dom.js";
import { nameGame } from "../base/game-id.js";
import { gettext } from "../base/i18n.js";
import { letSettle, setDisabled } from "../base/settling.js";
import { other } from "../board/rules.js";
import { isPlayedOn, ownSide } from "./game-controller.js";
import { opponentOf } from "./names.js";

// Only an ending needs these. A solo game, which can end with no link, has loaded them already.
const loadSharing = () => import("./share-result.js").catch(() => null);
const loadTurningPoint = () => import("./turning-point.js").catch(() => null);

export class NextStep {
  #row;
  #controller;
  #changed;
  /** Undefined while it is looked for. @type {TurningPoint | null | undefined} */
  #turningPoint;
  #search = { gameId: "", stop: new AbortController() };
  #layout = "";

  /**
   * @param {HTMLElement} row
   * @param {GameController} controller
   * @param {() => void} changed called when there is more to say
   */
  constructor(row, controller, changed) {
    this.#row = row;
    this.#controller = controller;
    this.#changed = changed;
    this.#step("retry").addEventListener("click", () => this.#retry());
    this.#step("opponent").addEventListener("click", () => this.#playOpponent());
    this.#step("share").addEventListener("click", async () =>
      (await loadSharing())?.shareWin(controller),
    );
  }

  /** What the status card says of the ending, if there is more than how it came. */
  get remark() {
    if (this.#verdict === "won") return this.#controller.praise ?? "";
    if (this.#verdict !== "lost" || this.#turningPoint === null) return "";
    return this.#turningPoint?.text ?? gettext("Looking for where it turned…");
  }

  /** The move at which the game turned. */
  get fault() {
    return this.#turningPoint ? this.#controller.moves[this.#turningPoint.ply] : null;
  }

  /** Whether one of these steps is the page's main button, in place of the rematch. */
  get leads() {
    const [first] = this.#steps;
    return this.isOnCard && (first === "retry" || first === "opponent");
  }

  /** Against a person or Match me, the rematch comes first, and the seats have news to show. */
  get isOnCard() {
    const { level, matched } = this.#controller.game;
    return Boolean(this.#steps.length && level && !matched);
  }

  /** Whether a row of its own has more than Share, and so must be in sight. */
  get needsRoom() {
    return !this.isOnCard && this.#steps.some((name) => name !== "share");
  }

  render() {
    this.#followGame();
    const steps = this.#steps;
    const isNew = this.#layout !== String(steps);
    this.#layout = String(steps);
    if (isNew && steps.includes("share")) loadSharing();
    setHidden(this.#row, !steps.length);
    for (const name of ["retry", "opponent", "lesson", "share"]) {
      setHidden(this.#step(name), !steps.includes(name));
      this.#step(name).classList.toggle("primary", this.leads && name === steps[0]);
      if (isNew) letSettle(this.#step(name));
    }
    const { link, playFrom } = this.#controller;
    setDisabled(this.#step("retry"), !this.#turningPoint || (link !== "open" && !playFrom));
    // Translators: The name is that of a computer opponent, such as Owl.
    setText(this.#step("opponent"), gettext("Play %(name)s", { name: this.#opponent?.name ?? "" }));
    const lesson = this.#turningPoint?.lesson;
    setAttribute(this.#step("lesson"), "href", lesson?.url ?? "/learn/");
    setText(
      this.#step("lesson"),
      lesson ? gettext("Lesson: %(title)s", { title: lesson.title }) : gettext("Take a lesson"),
    );
    setText(
      find("[role=status]", this.#row),
      this.#turningPoint === undefined && this.#verdict === "lost" ? "" : this.remark,
    );
  }

  /** A tournament's page has its own next step. */
  get #verdict() {
    const side = ownSide(this.#controller);
    if (!side || "tournament" in this.#row.dataset) return null;
    return { [side]: "won", [other(side)]: "lost" }[this.#controller.game.result ?? ""] ?? null;
  }

  /** The next one up after a win, and down after a loss. Match me adjusts by itself to a loss. */
  get #opponent() {
    const { game } = this.#controller;
    if (!game.level || isPlayedOn(game)) return null;
    if (this.#verdict === "won") return opponentOf(game, 1);
    return game.matched ? null : opponentOf(game, -1);
  }

  get #steps() {
    if (!this.#verdict) return [];
    if (this.#verdict === "won" && isPlayedOn(this.#controller.game)) return [];
    if (this.#verdict === "won") return this.#opponent ? ["opponent", "share"] : ["share"];
    const easier = this.#opponent ? "opponent" : "lesson";
    return this.#turningPoint === null ? [easier] : ["retry", easier];
  }

  /** @param {string} name */
  #step(name) {
    return find(`[data-next=${name}]`, this.#row);
  }

  async #followGame() {
    const gameId = this.#verdict === "lost" ? this.#controller.game.id : "";
    if (gameId === this.#search.gameId) return;
    this.#search.stop.abort();
    const stop = new AbortController();
    this.#search = { gameId, stop };
    this.#turningPoint = undefined;
    if (!gameId) return;
    const finder = await loadTurningPoint();
    for await (const found of finder?.findTurningPoint(this.#controller, stop.signal) ?? [null]) {
      if (stop.signal.aborted) return;
      this.#turningPoint = found;
      this.#changed();
    }
  }

  #retry() {
    const { game, link } = this.#controller;
    const ply = Number(this.#turningPoint?.ply);
    /** @type {HTMLFormElement} */
    const form = find("form", this.#row);
    find("[name=moves]", form).setAttribute("value", game.moves.slice(0, ply).join(" "));
    if (link === "open") form.requestSubmit();
    else this.#controller.playFrom?.(ply, nameGame(form));
  }

  /** Through the start form, which remembers the choice and can start with no connection. */
  #playOpponent() {
    /** @type {HTMLFormElement} */
    const form = find("#new-game form.start");
    const { variant } = this.#controller.game;
    for (const choice of [
      `[name=level][value="${this.#opponent?.choice}"]`,
      `[value=${variant}]`,
    ]) {
      /** @type {HTMLInputElement} */ (find(choice, form)).checked = true;
      find(`.chip:has(${choice})`, form).hidden = false;
    }
    form.requestSubmit(find("[name=mode][value=computer]", form));
  }
}
