"""The strategy guide."""

from playwright.sync_api import expect

from games.training.lessons.course import LESSONS
from games.training.strategy.chapters import CHAPTERS
from tests.browser.fitting import expect_nothing_cut_off
from tests.browser.pages import PHONE, button, cell, expect_accessible, play


def answer_to(lesson, step, *, right=True):
    verdicts = lesson.objections(step).items()
    return next(move for move, objection in verdicts if (objection is None) == right)


def solve(page, lesson):
    for step in lesson.steps:
        expect(page.locator(".verdict-title")).to_have_text(str(step.task))
        play(page, answer_to(lesson, step))
    expect(page.locator(".verdict-text")).to_have_text(str(lesson.moral))


def test_the_last_lesson_leads_to_the_guide_whose_positions_are_played_on_a_phone(new_visitor):
    page = new_visitor(PHONE)
    page.goto("/learn/?lesson=most-boards")
    with page.expect_response("**/answers/"):
        solve(page, LESSONS["most-boards"])
    button(page, "Strategy guide").tap()
    page.get_by_role("link", name="Endgames of forced moves").tap()

    first, second = CHAPTERS["forced-moves"].points
    button(page, "Try it").last.tap()
    for part in ".board", ".verdict":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.999)
    solve(page, second)
    button(page, "Next position").tap()

    wrong = answer_to(first, first.steps[0], right=False)
    objection = first.objections(first.steps[0])[wrong]
    play(page, wrong)
    expect(page.locator(".verdict-text")).to_have_text(str(objection.text))
    expect(cell(page, objection.reply)).to_have_attribute("data-mark", "o")
    expect_accessible(page)
    expect_nothing_cut_off(page)
    button(page, "Try again").tap()
    solve(page, first)
    button(page, "Solve puzzles").tap()
    page.wait_for_url("**/puzzles/**")
