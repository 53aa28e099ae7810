// A player's name as people read it. Sockets send it plain, beside a flag for a bot.

import { gettext } from "./i18n.js";

/** @param {{ name: string, bot?: boolean }} player */
export const shownName = ({ name, bot }) => (bot ? gettext("%(name)s (bot)", { name }) : name);
