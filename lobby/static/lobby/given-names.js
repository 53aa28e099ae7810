// Telling a player, once in each tab, what a host has named them.

/** @import { Link } from "./link.js" */
import { gettext } from "../base/i18n.js";
import { recall, remember } from "../base/storage.js";

/** @param {string} name */
export const namedByHost = (name) => gettext("The host has named you %(name)s.", { name });

/** @param {Link} link @param {(text: string) => unknown} tell */
export function tellOfGivenNames(link, tell) {
  /** For the tab, so that no name stays behind on a shared computer. @type {string[]} */
  let told = recall("given-names", "sessionStorage") ?? [];
  link.on("state", ({ given_names: names }) => {
    const fresh = names.find((name) => !told.includes(name));
    if (fresh) tell(namedByHost(fresh));
    told = names;
    remember("given-names", names.length ? names : null, "sessionStorage");
  });
}
