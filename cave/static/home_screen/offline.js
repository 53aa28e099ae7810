// The page that stands in for those that cannot do without the server.

import { find, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { returnToServer, serverIsBack } from "../base/offline.js";
import { IS_PUPIL } from "../base/storage.js";

find("#still-signed-in").hidden = !IS_PUPIL;
if (location.search === "?not-sent") {
  const text = gettext(
    "The site did not answer. When it does, you will be taken back to try again.",
  );
  setText(find("#what-next"), text);
  serverIsBack().then(() => history.back());
} else if (location.pathname !== "/offline/") {
  serverIsBack().then(returnToServer);
}
