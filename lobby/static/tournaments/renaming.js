// The dialog in which a host names an entrant.

/** @import { Row } from "./protocol.js" */
import { find, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { button } from "../lobby/list.js";

/** @type {HTMLDialogElement | null} */
const dialog = document.querySelector("#rename-entrant");
if (dialog?.hasAttribute("data-refused")) dialog.showModal();

/** @param {Row} row */
export function renameButton({ id, name }) {
  const label = gettext("Rename");
  return button("✎", () => open(id, name ?? ""), {
    class: "button small",
    title: label,
    "aria-label": label,
    "aria-describedby": `entry-${id}`,
  });
}

/** @param {number} id @param {string} name */
function open(id, name) {
  if (!dialog) return;
  /** @type {HTMLInputElement} */
  const field = find(".field", dialog);
  find("[name=entry]", dialog).setAttribute("value", String(id));
  setText(find(".error", dialog), "");
  field.value = name;
  dialog.showModal();
  field.select();
}
