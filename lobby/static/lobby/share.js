// The dialog that hands a link to a friend: by copying, by the share sheet or by QR code.

import { copyText } from "../base/clipboard.js";
import { find, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";

/** @type {HTMLDialogElement} */
const dialog = find("#share");
/** @type {HTMLInputElement} */
const address = find("input", dialog);
const outcome = find("[role=status]", dialog);
const sheetButton = find("[data-share=sheet]", dialog);
const copyButton = find("[data-share=copy]", dialog);
/** Only the lobby has it. */
const friendButton = dialog.querySelector("[data-friend-link]");

/** @param {{ id: string, pace: string }} invitation */
export function shareInvite({ id, pace }) {
  const about =
    pace === "live"
      ? gettext("Send this link to start the game. It works for a day, even if you leave.")
      : gettext("Send this link to start the game. It works for a week, even if you leave.");
  share(gettext("Play a friend"), about, `/invite/${id}/`);
  friendButton?.removeAttribute("hidden");
}

/** @param {string} code */
export function shareRoom(code) {
  const about = gettext("Read the code aloud, or send this link.");
  share(gettext("Room %(code)s", { code }), about, `/room/${code}/`);
}

/** @param {string} id */
export function shareTournament(id) {
  const about = gettext("Whoever has this link can join, and can see the standings.");
  share(gettext("Bring players in"), about, `/tournaments/${id}/`);
}

/** @param {string} title @param {string} about @param {string} path */
function share(title, about, path) {
  setText(find("h2", dialog), title);
  setText(find(".about", dialog), about);
  setText(outcome, "");
  address.value = location.origin + path;
  find("img", dialog).setAttribute("src", `${path}qr.svg`);
  friendButton?.setAttribute("hidden", "");
  if (dialog.open) copyButton.focus();
  else dialog.showModal();
}

friendButton?.addEventListener("click", () => {
  const about = gettext("Whoever opens this link can ask to be your friend. You answer here.");
  share(gettext("Add a friend"), about, friendButton.getAttribute("data-friend-link") ?? "");
});

const copy = () => copyText(address.value, () => address.select());

copyButton.addEventListener("click", async () => {
  setText(
    outcome,
    (await copy()) ? gettext("Copied.") : gettext("The link is selected: copy it from the box."),
  );
});
sheetButton.hidden = !navigator.share;
sheetButton.addEventListener("click", () => {
  navigator.share({ url: address.value }).catch(({ name }) => {
    if (name === "AbortError") return;
    setText(outcome, gettext("Sharing did not work. Copy the link instead."));
  });
});
find(".local-only", dialog).hidden = !["localhost", "127.0.0.1"].includes(location.hostname);
