// The card that shows a bot's new token.

import { copyText } from "../base/clipboard.js";
import { find, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";

const card = find("[data-token]");

for (const row of card.querySelectorAll(".copyable")) {
  const code = find("code", row);
  find("button", row).addEventListener("click", async () => {
    const select = () => getSelection()?.selectAllChildren(code);
    setText(
      find("[role=status]", card),
      (await copyText(code.textContent ?? "", select))
        ? gettext("Copied. Paste it somewhere safe, since it is shown only now.")
        : gettext("The code is selected. Copy it somewhere safe, since it is shown only now."),
    );
  });
}
// A reload then asks for the page, and does not send the form again.
history.replaceState(null, "", location.pathname);
// Back can restore even a page that may not be stored.
addEventListener("pagehide", () => card.remove());
