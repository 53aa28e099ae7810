from django.urls import path

from games.training.lessons import views as lessons
from games.training.lessons.turning_point import turning_point
from games.training.puzzles.views import daily, pages, practice, solving, stock, themes

urlpatterns = [
    path("learn/", lessons.learn, name="learn"),
    path("learn/<slug:slug>/answers/", lessons.submit_answers, name="hand-in-lesson"),
    path("play/<slug:game_id>/review/turning-point/", turning_point, name="turning-point"),
    path("practice/", practice.practice, name="practice"),
    path("practice/next/", practice.next_exercise, name="next-exercise"),
    path("puzzles/", pages.puzzles, name="puzzles"),
    path("puzzles/calendar/", daily.month, name="puzzle-calendar"),
    path("puzzles/daily/", pages.daily_puzzle, name="daily-puzzle"),
    path("puzzles/next/", pages.rated_puzzle, name="rated-puzzle"),
    path("puzzles/stock/", stock.stock),
    path("puzzles/themes/", themes.themes, name="themes"),
    path("puzzles/themes/<slug:theme>/", themes.themed_puzzle, name="themed-puzzle"),
    path("puzzles/<slug:slug>/", pages.puzzle, name="puzzle"),
    path("puzzles/<slug:slug>/picture.png", daily.picture, name="daily-picture"),
    path("puzzles/<slug:slug>/progress/", pages.progress),
    path("puzzles/<slug:slug>/move/", solving.move),
    path("puzzles/<slug:slug>/hint/", solving.hint),
    path("puzzles/<slug:slug>/solution/", solving.solution),
]
