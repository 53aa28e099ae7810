"""The pages of import and export."""

from contextlib import nullcontext, suppress
from itertools import islice

from django.contrib import messages
from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from games.base.refusals import Refusal, RefusalError
from games.base.slow_work import slow_work
from games.base.translation import fill
from games.engine.records import Record
from games.models import Game, OwnSide, Player
from games.players.identity import asker_of, count_request, current_player, ensure_player
from games.players.limits import EXPORTS
from games.players.meeting import game_as_seen_by
from games.study import limits
from games.study.records import actions as imports
from games.study.records import text as records
from games.study.records.duplicates import originals_of, possible_originals
from games.study.records.export import Span, as_one_file, parts_of
from games.study.records.queries import games_of_unknown_side, likely_names
from games.study.records.questions import question_about
from games.study.records.report import import_report
from games.study.records.upload import Questions, Upload, fingerprint, too_large_to_import

#: A paste of this size does not wait behind other people's files.
ONE_GAME_BYTES = 1024
#: This bounds the boards that a page draws. Further questions wait for the next page.
QUESTIONS_A_PAGE = 20
NO_SUCH_PART = _("Your export has no such part. Export it again.")


@require_http_methods(["GET", "HEAD", "POST"])
def import_games(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _import_page(request)
    paste = request.POST.get("text", "")
    try:
        upload = Upload.of(request)
        paste = paste or upload.paste
        count_request(request, limits.IMPORTS)
        if upload.size > limits.IMPORT_BYTES.most:
            raise too_large_to_import()
        with slow_work(request) if upload.size > ONE_GAME_BYTES else nullcontext():
            return _import(request, upload)
    except RefusalError as refusal:
        # An answer that came too soon can be given again.
        again = "kept" in request.POST and refusal.kind is not Refusal.BAD_RECORD
        sent = request.POST.dict() if again else {}
        answers = {name: value for name, value in sent.items() if name != "csrfmiddlewaretoken"}
        is_pastes = refusal.kind is Refusal.BAD_RECORD and paste.strip() and not request.FILES
        told = {"problem": refusal, "refused": fingerprint(paste) if is_pastes else ""}
        return _import_page(request, refusal.status, text=paste, answers=answers, **told)


def _import_page(request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
    player = current_player(request)
    context["limits"] = {one.name: one.most for one in (limits.IMPORT_BYTES, limits.IMPORT_GAMES)}
    context["has_unknown_sides"] = player and games_of_unknown_side(player).exists()
    return render(request, "study/import.html", context, status=status)


def _import(request: HttpRequest, upload: Upload) -> HttpResponse:
    found = upload.read(request.POST.dict())
    if isinstance(found, Questions):
        return _ask(request, upload, found)
    read, day_first = found
    if position := _lone_position(read):
        for note in read[0].notes:
            messages.info(request, str(fill(note)))
        return redirect(reverse("analysis", query=position))
    if not read:
        return redirect("import-games")
    asker, player = asker_of(request), ensure_player(request)
    kept = imports.import_games(player, timezone.now(), read, day_first)
    if len(kept) > 1 and all(records.ID_TAG in game.tags for game in kept):
        # A history comes back in any number of parts. The address's rate and STORED_GAMES hold.
        limits.IMPORTS.refund(asker)
    report = import_report(read, len(kept))
    if upload.left_out_paste:
        report += " " + str(_("The paste that was refused before was left out."))
    if len(read) > 1:
        if any(game.moves and not game.own_side for game in kept):
            link = reverse("import-sides"), _("Which side were you?")
            report = format_html('{} <a href="{}">{}</a>', report, *link)
        messages.success(request, report)
        return redirect("history")
    messages.success(request, report)
    (game,) = kept or originals_of(read, possible_originals(player, read))
    return redirect("review", game.id) if game else redirect("history")


def _ask(request: HttpRequest, upload: Upload, asked: Questions) -> HttpResponse:
    first_page = islice(asked.passages.items(), QUESTIONS_A_PAGE)
    questions = [question_about(passage, name) for name, passage in first_page]
    return _import_page(
        request,
        400 if any(question.has_fault for question in questions) else 200,
        text=upload.paste,
        kept=upload.kept,
        questions=questions,
        more_questions=len(asked.passages) - len(questions),
        date=asked.date,
        answered=asked.answered | ({} if asked.date else {"first": request.POST.get("first", "")}),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def import_sides(request: HttpRequest) -> HttpResponse:
    """Asks of many games at once what a review asks of one."""
    player = current_player(request)
    if player and request.method == "POST":
        name, side = request.POST.get("name", ""), request.POST.get("side", "")
        if not (side in OwnSide.values or (name and not side)):
            raise RefusalError(Refusal.BAD_OPTIONS, _("Choose a valid side for the game."))
        if count := imports.name_sides(player, timezone.now(), name=name, side=side):
            told = ngettext("Saved for %(count)d game.", "Saved for %(count)d games.", count)
            messages.success(request, told % {"count": count})
        return redirect("import-sides" if games_of_unknown_side(player).exists() else "history")
    if not (player and (count := (games := games_of_unknown_side(player)).count())):
        return redirect("history")
    context = {"count": count, "names": likely_names(games), "sides": OwnSide.choices}
    return render(request, "study/import_sides.html", context)


@require_safe
def export_game(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = get_object_or_404(Game.objects.with_players(), pk=game_id)
    game = game_as_seen_by(current_player(request), stored)
    return record_file(records.export_game(game, current_player(request)), game.id)


@require_safe
def export_history(request: HttpRequest) -> HttpResponse:
    """The whole history, or one `part`: a file if an import would take it, or else its parts."""
    player = current_player(request)
    if not (player and Game.objects.of(player.pk).exists()):
        raise RefusalError(Refusal.NOT_FOUND, _("You have no games to export yet."))
    span = _span_asked_for(request, player)
    with slow_work(request):
        if (text := as_one_file(span)) is None:
            context = {"parts": list(parts_of(span)), "number": span.number}
            return render(request, "study/export.html", context)
    if not text:
        raise RefusalError(Refusal.NOT_FOUND, NO_SUCH_PART)
    return record_file(text, f"games-{span.number}" if span.number else "games")


def _span_asked_for(request: HttpRequest, player: Player) -> Span:
    """A listed link names its games. A bare number means that part of the history as it is now."""
    if not (number := request.GET.get("part")):
        return _within_rate(Span(player))
    if token := request.GET.get("span"):
        with suppress(BadSignature):
            return _within_rate(Span.from_token(player, number, token))
    else:
        whole = _within_rate(Span(player))
        with slow_work(request):
            spans = {part.span.number: part.span for part in parts_of(whole)}
        if number in spans:
            span = _within_rate(spans[number])
            EXPORTS.refund(player.pk)  # last, so that a refusal still pays for reading the history
            return span
    raise RefusalError(Refusal.NOT_FOUND, NO_SUCH_PART)


def _within_rate(span: Span) -> Span:
    """Each part has a count of its own, so that a history of any length can be fetched at once."""
    EXPORTS.spend(f"{span.player.pk}:{span.number}" if span.number else span.player.pk)
    return span


def _lone_position(read: list[Record]) -> dict[str, str] | None:
    """A position by itself is no game, and belongs on the analysis board."""
    if len(read) == 1 and (first := read[0]).start_fen and not (first.moves or first.tags):
        return {"variant": first.start.variant, "fen": first.start_fen}
    return None


def record_file(text: str, name: str) -> HttpResponse:
    response = HttpResponse(text, content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.uttt"'
    return response
