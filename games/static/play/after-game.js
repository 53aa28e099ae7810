// All that a page needs only once its game has ended, so that it is fetched no sooner.

export { offerToInstall } from "./install.js";
export { celebrate } from "./win-card.js";
