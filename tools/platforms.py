"""Ask pip's resolver whether the site installs, with no compiler, on each supported platform."""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass

from tests.server import PROJECT

# pip's --platform picks wheels, but it still reads environment markers from this machine.
PIP_ELSEWHERE = """
import json, runpy, sys
from pip._vendor.packaging import markers
elsewhere = {**markers.default_environment(), **json.loads(sys.argv.pop(1))}
markers.default_environment = elsewhere.copy
runpy.run_module("pip", run_name="__main__")
"""
SYSTEMS = {
    "linux": {"os_name": "posix", "platform_system": "Linux"},
    "darwin": {"os_name": "posix", "platform_system": "Darwin"},
    "win32": {"os_name": "nt", "platform_system": "Windows"},
}


@dataclass(frozen=True)
class Platform:
    system: str
    machine: str
    wheel_tags: list[str]
    #: The oldest and the newest that docs/running/deploy.md promises.
    pythons: tuple[str, str] = ("3.11", "3.14")

    def markers(self, python):
        return SYSTEMS[self.system] | {
            "sys_platform": self.system,
            "platform_machine": self.machine,
            "python_version": python,
            "python_full_version": f"{python}.0",
        }


def linux(machine):
    # pip works out older versions of macOS from a tag, but not of glibc.
    glibcs = ["2014", *(f"_2_{minor}" for minor in range(17, 29))]
    return Platform("linux", machine, [f"manylinux{glibc}_{machine}" for glibc in glibcs])


PLATFORMS = {
    "linux-x86": linux("x86_64"),
    "linux-arm": linux("aarch64"),
    "macos-x86": Platform("darwin", "x86_64", ["macosx_13_0_x86_64"], ("3.11", "3.13")),
    "macos-arm": Platform("darwin", "arm64", ["macosx_14_0_arm64"]),
    "windows-x86": Platform("win32", "AMD64", ["win_amd64"]),
    "windows-arm": Platform("win32", "ARM64", ["win_arm64"], ("3.12", "3.14")),
}


class NoInstallError(Exception):
    pass


def resolve(platform, python, wheel_tags, *options):
    """The releases that pip would install, if it could take only wheels with these tags."""
    pip = subprocess.run(
        [
            *(sys.executable, "-c", PIP_ELSEWHERE, json.dumps(platform.markers(python))),
            *("install", "--dry-run", "--ignore-installed", "--quiet", "--report=-"),
            *("--only-binary=:all:", f"--python-version={python}"),
            *(f"--platform={tag}" for tag in wheel_tags),
            *("--requirement=requirements.txt", *options),
        ],
        cwd=PROJECT,
        capture_output=True,
        text=True,
        check=False,
    )
    if pip.returncode:
        raise NoInstallError(pip.stderr[pip.stderr.find("ERROR") :].strip())
    packages = [install["metadata"] for install in json.loads(pip.stdout)["install"]]
    return {f"{package['name']} {package['version']}" for package in packages}


def check_pinned(platform, python):
    resolve(platform, python, platform.wheel_tags, "--constraint=requirements.lock")


def check_newest(platform, python):
    # Held to wheels, pip falls back on an older release. A plain install would compile the newest.
    any_wheel = [tag for other in PLATFORMS.values() for tag in other.wheel_tags]
    newest = resolve(platform, python, any_wheel)
    if missing := newest - resolve(platform, python, platform.wheel_tags):
        raise NoInstallError(f"No wheel leads to {', '.join(sorted(missing))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PLATFORMS, default=PLATFORMS)
    failed = False
    for name in parser.parse_args().only:
        for python in PLATFORMS[name].pythons:
            for versions, check in ("pinned", check_pinned), ("newest", check_newest):
                try:
                    check(PLATFORMS[name], python)
                    verdict = "ok"
                except NoInstallError as error:
                    failed, verdict = True, f"FAILED\n{error}"
                print(f"{name}, Python {python}, {versions} versions: {verdict}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
