"""Photographs every page of the demo, and lays the pictures out on contact sheets.

python -m tests.photographs
python -m tests.photographs --only "history|daily" --views phone french --reuse
"""

import argparse
import html
import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import django
from playwright.sync_api import sync_playwright

from tests.support.server import ROOT
from tests.support.services import find_chromium

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.support.demo_pages import CALM, Demo, unfold  # noqa: E402

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
LONGEST = 2.5  # screens of a page that a sheet shows
SHEET_WIDTH = 1900


class View(NamedTuple):
    """Views on the same device and in the same language share one visit to each page."""

    device: dict
    language: str
    look: dict


VIEWS = {
    "phone": View(PHONE, "en-GB", {}),
    "phone-dark": View(PHONE, "en-GB", {"theme": "dark"}),
    "desktop": View(DESKTOP, "en-GB", {}),
    "desktop-dark": View(DESKTOP, "en-GB", {"theme": "dark"}),
    "french": View(PHONE, "fr", {"print": "large"}),
}
# On a picture of a whole page, the doors would hang where the first screen ends.
_DRESS = """(look) => {
    Object.assign(document.documentElement.dataset, look);
    document.body.style.position = "relative";
    const doors = document.querySelector(".doors");
    if (doors && getComputedStyle(doors).position === "fixed") doors.style.position = "absolute";
}"""


def photograph(demo, browser, views, asked):
    device, language, _ = VIEWS[views[0]]
    page = browser.new_page(base_url=demo.url, locale=language, **device, **CALM)
    taken = {view: [] for view in views}
    for number, (visit, _status) in enumerate(demo.walk(page, asked.only)):
        if asked.unfold:
            unfold(page)
        for view in views:
            page.evaluate(_DRESS, VIEWS[view].look)
            name = "-".join(re.findall(r"\w+", visit))[:60]
            picture = asked.folder / view / f"{number:03}-{name}.png"
            page.screenshot(path=picture, full_page=True)
            taken[view].append((visit, picture))
    page.close()
    return taken


def lay_out(browser, view, pictures, folder):
    size = VIEWS[view].device["viewport"]
    width = min(size["width"], 620)
    height = LONGEST * size["height"] * width / size["width"]
    across = SHEET_WIDTH // (width + 10)
    each = across * (1 if width == size["width"] else 2)
    page = browser.new_page(viewport={"width": SHEET_WIDTH, "height": 400})
    for start in range(0, len(pictures), each):
        sheet = folder / f"{view}-{start // each + 1:02}.html"
        figures = "".join(
            f'<div style="width:{width}px; max-height:{height}px; overflow:hidden">'
            f"<nobr>{html.escape(visit)}</nobr>"
            f'<img width={width} src="{view}/{picture.name}"></div>'
            for visit, picture in pictures[start : start + each]
        )
        style = "display:flex; flex-wrap:wrap; gap:10px; margin:4px; background:#999"
        sheet.write_text(f'<body style="{style}">{figures}', "utf-8")
        page.goto(sheet.resolve().as_uri())
        page.screenshot(path=sheet.with_suffix(".png"), full_page=True)
        sheet.unlink()
    page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", default="", help="a pattern, as in 'newcomer /history'")
    parser.add_argument("--views", nargs="+", choices=VIEWS, default=list(VIEWS))
    parser.add_argument("--unfold", action="store_true", help="open every fold first")
    parser.add_argument("--reuse", action="store_true", help="keep the demo of the last run")
    asked = parser.parse_args()
    asked.folder = ROOT / ".photographs"
    asked.folder.mkdir(exist_ok=True)
    for old in asked.folder.iterdir():
        if not (asked.reuse and old.name == "demo"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    together = {}
    for view in (view for view in VIEWS if view in asked.views):
        together.setdefault(str(VIEWS[view][:2]), []).append(view)
    with Demo(asked.folder / "demo") as demo, sync_playwright() as playwright:
        quiet = ["--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=quiet)
        for views in together.values():
            for view, pictures in photograph(demo, browser, views, asked).items():
                lay_out(browser, view, pictures, asked.folder)
                print(f"{len(pictures)} pages: {Path(asked.folder.name, view)}-*.png")


if __name__ == "__main__":
    main()
