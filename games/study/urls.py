from django.urls import path

from games.study.analysis import views as analysis
from games.study.insights import views as insights
from games.study.openings import views as openings
from games.study.previews import views as previews
from games.study.records import views as records
from games.study.reviews import views as review

urlpatterns = [
    path("play/<slug:game_id>/review/", review.review, name="review"),
    path("play/<slug:game_id>/review/progress/", review.progress, name="review-progress"),
    path("play/<slug:game_id>/review/side/", review.own_side, name="own-side"),
    path("play/<slug:game_id>/export/", records.export_game, name="export-game"),
    path("play/<slug:game_id>/picture.png", previews.picture, name="game-picture"),
    path("insights/", insights.insights, name="insights"),
    path("insights/progress/", insights.progress, name="insights-progress"),
    path("analysis/", analysis.analysis, name="analysis"),
    path("analysis/scores/", analysis.scores, name="analysis-scores"),
    path("analysis/position/", analysis.check_position, name="analysis-position"),
    path("analysis/play/", analysis.play_on, name="play-on"),
    path("openings/", openings.explorer, name="openings"),
    path("import/", records.import_games, name="import-games"),
    path("import/sides/", records.import_sides, name="import-sides"),
    path("export/", records.export_history, name="export-history"),
]
