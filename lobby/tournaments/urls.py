from django.urls import path

from lobby.tournaments.views import arena, export, lists, results

urlpatterns = [
    path("", lists.tournaments, name="tournaments"),
    path("<slug:tournament_id>/", arena.arena, name="tournament"),
    path("<slug:tournament_id>/projector/", arena.arena, {"is_projected": True}, name="projector"),
    path("<slug:tournament_id>/qr.svg", arena.qr, name="tournament-qr"),
    path("<slug:tournament_id>/games/", results.games, name="tournament-games"),
    path("<slug:tournament_id>/games/<int:entry_id>/", results.games),
    path("<slug:tournament_id>/export/", export.export, name="tournament-export"),
    path("<slug:tournament_id>/standings.csv", results.spreadsheet, name="tournament-csv"),
]
