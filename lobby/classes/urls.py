from django.urls import path
from django.views.generic import TemplateView

from lobby.classes.views import cards, classes, pupils, settings

guide = TemplateView.as_view(template_name="classes/guide.html")
paper_board = TemplateView.as_view(template_name="classes/paper_board.html")

urlpatterns = [
    path("teachers/", guide, name="teachers"),
    path("teachers/board/", paper_board, name="paper-board"),
    path("card/", cards.sign_in, name="card"),
    path("card/sign-out/", cards.sign_out, name="card-sign-out"),
    path("classes/", classes.class_list, name="classes"),
    path("classes/<slug:code>/", classes.class_page, name="class"),
    path("classes/<slug:code>/table.csv", classes.spreadsheet, name="class-csv"),
    path("classes/<slug:code>/cards/", cards.sheet, name="class-cards"),
    path("classes/<slug:code>/pupils/", pupils.pupil_list, name="class-pupils"),
    path("classes/<slug:code>/pupils/<int:player_id>/", pupils.pupil_page, name="class-pupil"),
    path("classes/<slug:code>/settings/", settings.class_settings, name="class-settings"),
]
