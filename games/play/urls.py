from django.urls import path

from games.play.views import games, guide, opponents, uploads

urlpatterns = [
    path("games/", guide.catalogue, name="catalogue"),
    path("games/ultimate-tic-tac-toe/", guide.game_page, name="game-page"),
    path("opponents/", opponents.opponents, name="opponents"),
    path("play/", games.new_game, name="new-game"),
    path("play/upload/", uploads.upload),
    path("play/solo/", games.solo),
    path("play/turns/", games.turns),
    path("play/<slug:game_id>/", games.play, name="play"),
    path("play/<slug:game_id>/dismiss/", games.dismiss_news, name="dismiss-news"),
    path("play/<slug:game_id>/unsent/", uploads.unsent),
]
