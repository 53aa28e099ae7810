from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.urls import include, path
from django.views.generic import RedirectView, TemplateView

from cave import crawlers, errors, home, player_data
from cave.api.v1 import api
from cave.home_screen import views as home_screen
from cave.languages import views as languages
from games.play.views.guide import game_page
from games.players import outbox
from games.training.strategy import views as strategy
from lobby.classes.urls import guide as teachers_guide

in_each_language = [
    path("games/ultimate-tic-tac-toe/", languages.in_address_language(game_page)),
    path("learn/strategy/", languages.in_address_language(strategy.contents)),
    path("learn/strategy/<slug:slug>/", languages.in_address_language(strategy.chapter)),
    path("teachers/", languages.in_address_language(teachers_guide)),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("", include("games.play.urls")),
    path("", include("games.alerts.urls")),
    path("", include("games.study.urls")),
    path("learn/strategy/", include("games.training.strategy.urls")),
    path("", include("games.training.urls")),
    path("", include("lobby.urls")),
    path("tournaments/", include("lobby.tournaments.urls")),
    path("", include("accounts.urls")),
    path("accounts/download/", player_data.download, name="download-data"),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker),
    path("offline/", home_screen.offline, name="offline"),
    path("offline/<slug:name>/", home_screen.offline, name="offline"),
    path("csrf-token/", outbox.csrf_token),
    path("outbox/player/", outbox.become_a_player),
    path("language/", languages.picker, name="language"),
    path("<slug:language>/", include(in_each_language)),
    path("conduct/", TemplateView.as_view(template_name="conduct.html"), name="conduct"),
    path("house-rules/", RedirectView.as_view(pattern_name="conduct", permanent=True)),
    path("favicon.ico", crawlers.favicon),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", sitemap, {"sitemaps": crawlers.SITEMAPS}, name="sitemap"),
]

handler400 = errors.bad_request
handler500 = errors.server_error
