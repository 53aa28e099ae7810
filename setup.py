"""Lists the packages, because pyproject.toml cannot both find them and map one to templates/."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["accounts*", "cave*", "games*", "lobby*"]), "cave.templates"],
    package_dir={"cave.templates": "templates"},
    package_data={
        "": [
            "*.js",
            "*.cjs",
            "static/**/*",
            "**/*.npz",
            "**/*.html",
            "**/*.po",
            "**/*.toml",
            "**/*.txt",
        ]
    },
    include_package_data=False,
)
