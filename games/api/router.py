from collections.abc import Callable
from typing import Any

from ninja import Router


class ReadOnlyRouter(Router):
    """Its operations answer GET and HEAD, as the pages do, and nothing else."""

    def add_api_operation(
        self, path: str, methods: list[str], view_func: Callable[..., Any], **options: Any
    ) -> None:
        assert methods == ["GET"], "the API checks no CSRF token"
        super().add_api_operation(path, ["GET", "HEAD"], view_func, **options)
