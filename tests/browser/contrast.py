"""WCAG's contrast of every text that a page shows, in both themes.

Axe is too slow for every state of every page, and gives up on a text over the page's gradient.
"""

from pathlib import Path

from tests.colours import LARGE_OR_GRAPHIC, TEXT, contrast

_WATCHER = Path(__file__).with_name("watch-colours.js")


class Contrast:
    def __init__(self):
        self.measured = []

    def watch(self, page):
        page.expose_function("reportColours", self.measured.extend)
        page.add_init_script(path=_WATCHER)

    @property
    def faults(self):
        return [
            f"{one['theme']}: {one['where']} has {ratio:.2f}"
            for one in self.measured
            if (ratio := contrast(one["ink"], one["ground"]))
            < (LARGE_OR_GRAPHIC if one["isLarge"] else TEXT)
        ]
