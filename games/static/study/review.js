// The client for a game's review.

/** @import { Review } from "./review-cards.js" */
import { toast } from "../base/dialog.js";
import { find, pageData, setText } from "../base/dom.js";
import { gettext, ngettext } from "../base/i18n.js";
import { post, retryDelay, titleOf } from "../base/requests.js";
import { ASSISTED, bindCopyLink } from "./messages.js";
import { ReviewPage } from "./review-page.js";

/** @typedef {{ done: number, review?: Review, assisted?: boolean, exercises?: number }} Progress */

const POLL_MS = 400;
const STALLED_MS = 5000;
const STALLED_POLL_MS = 1500;
const QUEUED = {
  title: gettext("Waiting for the computer"),
  text: gettext("Games in progress come first. The review carries on by itself."),
};
const NO_MOVES = {
  title: gettext("Nothing to review"),
  text: gettext("No move was played. Try the analysis board."),
};

const game = pageData("page-data");
const page = new ReviewPage(game);
const bar = /** @type {HTMLProgressElement} */ (find("progress"));
let movedAt = performance.now();

async function follow() {
  /** @type {Awaited<ReturnType<typeof post<Progress>>>} */
  const answer = await post(bar.dataset.url ?? "");
  if ("refused" in answer) {
    page.wait({ title: titleOf(answer), text: answer.message, tone: "warning" });
    setTimeout(follow, retryDelay(answer));
  } else if (answer.review) {
    page.open(answer.review);
    offerNextSteps(answer.exercises ?? 0);
    if (answer.assisted) toast(ASSISTED);
  } else {
    if (answer.done !== bar.value) movedAt = performance.now();
    bar.value = answer.done;
    const isStalled = performance.now() - movedAt > STALLED_MS;
    page.wait(isStalled ? QUEUED : undefined);
    setTimeout(follow, isStalled ? STALLED_POLL_MS : POLL_MS);
  }
}

/** @param {number} exercises how many this game has given the viewer */
function offerNextSteps(exercises) {
  // Only those who played the game have these links.
  if (!document.querySelector(".next-steps")) return;
  const label = ngettext(
    "Practice: %(count)s exercise",
    "Practice: %(count)s exercises",
    exercises,
  );
  setText(find(".to-practice"), label);
  find(".to-practice").hidden = !exercises;
  find(".next-steps").hidden = false;
}

bindCopyLink();
if (game.moves.length) follow();
else page.wait(NO_MOVES);
