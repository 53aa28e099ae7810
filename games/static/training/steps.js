// Plays a lesson's steps on a stage. The server has judged every move, so the answer comes at once.

import { find, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
/** @import { Variant } from "../board/rules.js" */
/** @import { Card } from "../study/verdict-card.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Step
 * @property {string[]} moves those that lead to it
 * @property {string} task
 * @property {string} teaching
 * @property {Record<string, { text: string, reply: string | null }>} objections by wrong move
 *
 * @typedef {object} Lesson
 * @property {string} slug
 * @property {string} title
 * @property {Variant} variant
 * @property {Step[]} steps
 * @property {string} moral
 *
 * @typedef {object} StepListener
 * @property {(answers: string[]) => void} onRight hears of each right move, with those before it
 * @property {() => Card} praise for when the last step is answered
 */

/** Say which of its page's lessons this is. @param {Lesson} lesson @param {Lesson[]} lessons */
export function showPlace(lesson, lessons) {
  const [number, total] = [lessons.indexOf(lesson) + 1, lessons.length];
  // Translators: Which lesson this is.
  const place = gettext("%(number)s of %(total)s", { number, total });
  setText(find(".kicker"), `${place} · ${lesson.title}`);
}

/**
 * @param {Stage} stage
 * @param {Lesson} lesson
 * @param {string[]} answered the answers to the steps that are already done
 * @param {StepListener} listener
 */
export function playSteps(stage, { variant, steps }, answered, { onRight, praise }) {
  /** @param {string[]} answers */
  function sceneAfter(answers) {
    if (answers.length >= steps.length) {
      return { variant, moves: steps.slice(-1)[0].moves.concat(answers.slice(-1)), card: praise() };
    }
    const { moves, task, teaching } = steps[answers.length];
    const onMove = (/** @type {string} */ move) => answer(answers, move);
    return { variant, moves, card: { title: task, text: teaching, tone: "x" }, onMove };
  }

  /** @param {string[]} earlier @param {string} move */
  function answer(earlier, move) {
    const step = steps[earlier.length];
    const [moves, answers] = [step.moves.concat(move), earlier.concat(move)];
    const objection = step.objections[move];
    if (objection) {
      const run = () => stage.show(sceneAfter(earlier));
      const actions = [{ label: gettext("Try again"), run, isPrimary: true }];
      const card = { title: gettext("Not quite"), text: objection.text, tone: "warning", actions };
      const reply = objection.reply ?? undefined;
      stage.show({ variant, moves, reply, card, retry: run, fault: move });
      return;
    }
    onRight(answers);
    const next = sceneAfter(answers);
    stage.show(answers.length < steps.length ? { ...next, moves, reply: next.moves.at(-1) } : next);
  }

  stage.show(sceneAfter(answered));
}
