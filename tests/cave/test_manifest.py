"""The manifest, by which a browser puts the site on a home screen."""

from django.contrib.staticfiles import finders
from PIL import Image


def test_its_icons_are_what_it_says(client, settings):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        with Image.open(finders.find(icon["src"].removeprefix(settings.STATIC_URL))) as image:
            assert icon["sizes"] == f"{image.width}x{image.height}"
