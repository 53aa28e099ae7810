// The lessons page: which lesson is open, and which are passed.

import { toast } from "../base/dialog.js";
import { find, pageData, setAttribute } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
/** @import { Action } from "../study/action-button.js" */
/** @import { Lesson as Steps } from "./steps.js" */
import { flushOutbox } from "../base/outbox-sender.js";
import { openPlayerStore, outbox, randomId } from "../base/player-store.js";
import { fetchThisPage, onStale } from "../base/staleness.js";
import { recall, remember } from "../base/storage.js";
import { Stage } from "./stage.js";
import { playSteps, showPlace } from "./steps.js";
import { knownPasses, notePassed } from "./stock.js";

/**
 * @typedef {Steps & { url: string }} Lesson
 * @typedef {{ slug: string, answers: string[] }} Place a lesson, and the steps answered in it
 */

const UNFINISHED_KEY = "unfinished-lesson";

/** @type {{ lessons: Lesson[], passed: string[], guideUrl: string }} */
const { lessons, passed: passedBefore, guideUrl } = pageData("page-data");
await openPlayerStore();
const waiting = outbox.all("lesson ").map(({ content }) => content.note);
// A pass that left the outbox as this page was loading is known only to the device.
const passed = new Set([...passedBefore, ...knownPasses(), ...waiting]);
notePassed([...passed]);
const stage = new Stage();
const entries = [...document.querySelectorAll(".lesson-list button")];
const firstGame = /** @type {HTMLFormElement} */ (find("#first-game"));
/** @type {Action} */
const PLAY = {
  label: gettext("Play your first game"),
  run: () => firstGame.requestSubmit(),
  isPrimary: true,
};
/** @type {Action} */
const GUIDE = { label: gettext("Strategy guide"), run: () => location.assign(guideUrl) };

/** @param {Lesson} lesson */
function open(lesson) {
  keepPlace(lesson, []);
  begin(lesson, []);
  find(".board-frame").scrollIntoView({ block: "nearest" });
}

/** @param {Lesson} lesson @param {string[]} answers */
function keepPlace({ slug, steps }, answers) {
  const place = { slug, answers };
  remember(UNFINISHED_KEY, answers.length < steps.length ? place : null, "sessionStorage");
  history.replaceState(place, "", `?lesson=${slug}`);
}

/** The lesson in the address, or else the one that this tab left, at the step that it reached. */
function resume() {
  /** @type {(Place | null)[]} */
  const places = [recall(UNFINISHED_KEY, "sessionStorage"), history.state];
  const slug = new URLSearchParams(location.search).get("lesson") ?? places[0]?.slug;
  const lesson = lessons.find((one) => one.slug === slug) ?? firstUnpassed() ?? lessons[0];
  const answers = places.find((place) => place?.slug === lesson.slug)?.answers ?? [];
  // The page was left before the pass could be saved.
  if (answers.length >= lesson.steps.length && !passed.has(lesson.slug)) pass(lesson, answers);
  else if (slug && answers.length < lesson.steps.length) keepPlace(lesson, answers);
  begin(lesson, answers);
}

/** @param {Lesson} lesson @param {string[]} answers */
function begin(lesson, answers) {
  showPlace(lesson, lessons);
  renderList(lesson);
  playSteps(stage, lesson, answers, {
    onRight(soFar) {
      keepPlace(lesson, soFar);
      if (soFar.length === lesson.steps.length) pass(lesson, soFar);
    },
    praise: () => praise(lesson),
  });
}

/** @param {Lesson} lesson @param {string[]} answers */
async function pass(lesson, answers) {
  passed.add(lesson.slug);
  renderList(lesson);
  const name = `lesson ${randomId()}`;
  const fields = { answers: answers.join(" ") };
  await outbox.keep(name, { url: lesson.url, fields, note: lesson.slug });
  notePassed([...passed]);
  await flushOutbox();
  if (!outbox.find(name)) return;
  toast(
    outbox.isOnlyInThisPage(name)
      ? gettext("This browser cannot keep your progress. It is lost if you leave while offline.")
      : gettext("Carry on. Your progress will be saved once the server answers."),
  );
}

/** @param {Lesson} lesson */
function praise(lesson) {
  const next = lessons[lessons.indexOf(lesson) + 1] ?? firstUnpassed();
  const card = { text: lesson.moral, tone: "good" };
  if (!next) return { ...card, title: gettext("You know the whole game"), actions: [PLAY, GUIDE] };
  const onward = { label: gettext("Next lesson"), run: () => open(next), isPrimary: true };
  const actions = lesson === lessons.at(-1) ? [onward, GUIDE] : [onward];
  return { ...card, title: gettext("Well done"), actions };
}

function firstUnpassed() {
  return lessons.find((lesson) => !passed.has(lesson.slug));
}

/** @param {Lesson} current */
function renderList(current) {
  for (const [index, lesson] of lessons.entries()) {
    setAttribute(entries[index], "aria-current", lesson === current ? "step" : null);
  }
  renderTicks();
}

function renderTicks() {
  for (const [index, { slug }] of lessons.entries()) {
    find(".tick", entries[index]).hidden = !passed.has(slug);
  }
}

onStale(async () => {
  const page = await fetchThisPage();
  for (const slug of page ? pageData("page-data", page).passed : []) passed.add(slug);
  notePassed([...passed]);
  renderTicks();
});

for (const [index, entry] of entries.entries()) {
  entry.addEventListener("click", () => open(lessons[index]));
}
// The game must go to the same guest as the lessons, so it waits for them to be saved.
firstGame.addEventListener("submit", (event) => {
  event.preventDefault();
  flushOutbox().then(() => firstGame.submit());
});
resume();
