"""What `make test` does first: find or install Chromium, and do the slow parts of a start once."""

import shutil
import subprocess
import sys

from games.ai import warm_up
from games.ai.puzzles import warm_up_solver
from tests.server import first_start_files

#: Chromium reads only the last such list, so it repeats those of Playwright's that matter here.
_UNWANTED_FEATURES = [
    *("AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PreconnectToSearch", "AvoidUnnecessaryBeforeUnloadCheckSync", "PaintHolding"),
    *("DestroyProfileOnBrowserClose", "AvoidCorsURLLoaderRestartOnRedirect"),
    # Each of these builds a process or a frame that no test looks at.
    *("RenderDocument", "SpareRendererForSitePerProcess", "WebUIOmniboxPopup"),
    *("WebUIOmniboxAimPopup", "PreloadTopChromeWebUI"),
]
LAUNCH_ARGUMENTS = [
    "--disable-audio-output",
    "--disable-background-networking",
    "--disable-gpu",
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
]


def chromium_on_path(*, full=False):
    # The headless shell is the same engine without a window's machinery, which is slow to start.
    # But it has no back-forward cache.
    names = ["chromium", "chromium-browser", "google-chrome"]
    if not full:
        names.insert(0, "chromium-headless-shell")
    return next(filter(None, map(shutil.which, names)), None)


if __name__ == "__main__":
    if not chromium_on_path(full=True):
        # If this fails too, the browser tests say so: loudly, and under CI as a failure.
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    warm_up()
    warm_up_solver()
    first_start_files()
