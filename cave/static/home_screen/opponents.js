// The page of opponents, as it is with no connection.

import { onStoreChange } from "../base/device-store.js";
import { find, setHidden, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { openPlayerStore } from "../base/player-store.js";
import { onEachShowing } from "../base/storage.js";
import { beatenOpponents, nextOpponent } from "../opponents/beaten.js";
import { opponents } from "../play/names.js";
import { showLastOptions } from "./options.js";
import { returnWhenBack } from "./return.js";

function render() {
  const beaten = beatenOpponents();
  const next = nextOpponent(beaten);
  for (const { choice } of opponents()) {
    const row = find(`[data-opponent="${choice}"]`);
    setHidden(find(".beaten", row), !beaten.includes(choice));
    row.classList.toggle("next", choice === next);
    find("button", row).classList.toggle("primary", choice === next);
  }
  const count = { beaten: beaten.length, all: opponents().length };
  setText(
    find("#beaten-count"),
    beaten.length ? gettext("You have beaten %(beaten)s of %(all)s.", count) : "",
  );
}

showLastOptions();
await openPlayerStore();
onEachShowing(render);
onStoreChange(render);
await returnWhenBack();
