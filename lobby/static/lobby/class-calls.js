// The card that calls a class's member to its tournament.

/** @import { Link } from "./link.js" */
import { element } from "../base/dom.js";
import { gettext, interleave } from "../base/i18n.js";
import { playSound } from "../base/sound.js";
import { recall, remember } from "../base/storage.js";
import { button, nameTag, notice, renderList } from "./list.js";

const PUT_OFF = "call-put-off";

/** @param {Link} link @param {Element} below what the card goes under */
export function showClassCalls(link, below) {
  const place = element("div", { class: "lobby-notices", "aria-live": "polite" });
  below.after(place);

  function render() {
    const calls = link.state?.live_games.length ? [] : (link.state?.class_calls ?? []);
    const isWanted = (/** @type {{ id: string }} */ { id }) =>
      id !== recall(PUT_OFF, "sessionStorage") && !location.pathname.includes(id);
    const shown = calls.filter(isWanted);
    if (shown.length > place.children.length) playSound("alert");
    renderList(place, shown, ({ id, class_name: name }) => {
      const putOff = button(gettext("Not now"), () => {
        remember(PUT_OFF, id, "sessionStorage");
        render();
      });
      const headline = interleave(gettext("%(name)s has a tournament"), { name: nameTag(name) });
      const joiner = button(gettext("Join"), () => join(id), { class: "button primary" });
      return notice("alert", headline, gettext("It has started."), [joiner, putOff]);
    });
  }
  link.on("state", render);
  render();
}

/** `base/forms.js` fills in the token. @param {string} id */
function join(id) {
  const form = element(
    "form",
    { method: "post", action: `/tournaments/${id}/` },
    element("input", { type: "hidden", name: "csrfmiddlewaretoken" }),
    element("input", { type: "hidden", name: "do", value: "join" }),
  );
  document.body.append(form);
  /** @type {HTMLFormElement} */ (form).requestSubmit();
}
