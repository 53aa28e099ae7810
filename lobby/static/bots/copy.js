// The buttons that copy a piece of code.

import { copyText } from "../base/clipboard.js";
import { toast } from "../base/dialog.js";
import { find, findAll } from "../base/dom.js";
import { gettext } from "../base/i18n.js";

for (const button of findAll("[data-copies]")) {
  const code = find(`#${button.dataset.copies}`);
  button.addEventListener("click", async () => {
    const select = () => getSelection()?.selectAllChildren(code);
    if (await copyText(code.textContent ?? "", select)) toast(gettext("Copied."));
  });
}
