// The player's own row: their name, who may challenge them, and whom they have muted or blocked.

/** @import { Link } from "./link.js" */
/** @import { People } from "./people.js" */
/** @import { Block, State } from "./protocol.js" */
import { element, find, setAttribute, setText } from "../base/dom.js";
import { gettext, pgettext } from "../base/i18n.js";
import { shownName } from "../base/shown-name.js";
import { tellOtherTabs } from "../base/staleness.js";
import { button, nameTag, renderList } from "./list.js";

/** @type {Record<string, string>} */
const NOTES = {
  // Translators: Only friends, and those who share a chat room with this player, may challenge them.
  "room-mates": pgettext("player", "friends and room-mates only"),
  nobody: pgettext("player", "not taking challenges"),
};

/** @param {Link} link @param {People} people */
export function showProfile(link, people) {
  bindName(link);
  bindPrivacy(link, people);
  link.on("state", ({ challenges_from: source, live_games: games }) => {
    const row = find("#online .me");
    const whenIdle = source === "nobody" ? "closed" : "free";
    setAttribute(row, "data-status", games.length ? "playing" : whenIdle);
    const notes = [pgettext("player", "you"), NOTES[source]];
    setText(find("small", row), notes.filter(Boolean).join(" · "));
  });
}

/** @param {Link} link */
function bindName(link) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#rename");
  /** @type {HTMLFormElement} */
  const form = find(".rename-form", dialog);
  /** @type {HTMLInputElement} */
  const input = find("input", form);
  link.bindForm(
    form,
    ({ name }) => ({ type: "rename", name }),
    () => {
      dialog.close();
      tellOtherTabs();
    },
  );
  dialog.addEventListener("close", () => form.reset());
  input.addEventListener("focus", () => input.select());
  link.on("state", ({ me }) => {
    setAttribute(input, "value", me.name);
    setText(find(".me .name"), me.name);
  });
}

/** @param {Link} link @param {People} people */
function bindPrivacy(link, people) {
  const dialog = find("#privacy");
  const error = find(".error", dialog);
  /** @type {State | undefined} */
  let state;

  /** @param {Parameters<Link["request"]>[0]} request */
  async function change(request) {
    setText(error, "");
    if (!(await link.request(request, (reason) => setText(error, reason)))) render();
  }

  /** @param {Block & { id: number }} block */
  function drawBlock({ id, player, kind }) {
    const name = nameTag(shownName(player), { id: `blocked-${id}` });
    const lift = () => change({ type: "set-block", player: id, kind: null });
    const label = kind === "mute" ? gettext("Unmute") : gettext("Unblock");
    const lifter = button(label, lift, { "aria-describedby": name.id });
    return element("li", {}, name, lifter, people.optionsButton(player, name.id));
  }

  function render() {
    if (!state) return;
    for (const radio of dialog.querySelectorAll("input")) {
      radio.checked = radio.value === state.challenges_from;
    }
    const blocks = state.blocks.map((block) => ({ id: block.player.id, ...block }));
    renderList(find("ul", dialog), blocks, drawBlock);
  }

  for (const radio of dialog.querySelectorAll("input")) {
    radio.addEventListener("change", () =>
      change({ type: "allow-challenges", source: radio.value }),
    );
  }
  link.on("state", (latest) => {
    state = latest;
    render();
  });
}
