from django.contrib import admin

from games.admin.read_only import ReadOnlyAdmin
from games.models import Game


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    """An edit would bypass the rules, and ratings and best scores hang on games."""

    list_display = ["players", "mode", "result", "reason", "created_at"]
    list_filter = ["mode", "variant", "is_ladder"]
    ordering = ["-created_at"]
    list_select_related = ["x", "o"]
    show_full_result_count = False  # a second count of every game
    search_fields = ["id__exact"]  # `=id` ignores case, and so the index

    @admin.display
    def players(self, game: Game) -> str:
        return str(game)
