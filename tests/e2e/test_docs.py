"""The manual's links lead somewhere, and its lists of pages, settings and views are whole."""

import re
from urllib.parse import unquote

import pytest
from harness.process import ROOT

README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))


def name(page):
    return str(page.relative_to(ROOT))


def prose(page):
    return re.sub(r"^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def section(page, title):
    return prose(page).split(f"\n## {title}\n")[1].split("\n## ")[0]


def links(text):
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", text))


def anchors(page):
    """As GitHub makes them: a repeated heading gets -1, -2 and so on."""
    headings = re.findall(r"^#+ (.*)$", prose(page), re.M)
    slugs = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    repeats = [slugs[:index].count(slug) for index, slug in enumerate(slugs)]
    return {f"{slug}-{n}" if n else slug for slug, n in zip(slugs, repeats, strict=True)}


def resolves(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [README, *MANUAL], ids=name)
def test_relative_links_resolve(page):
    relative = [link for link in links(prose(page)) if not re.match(r"[a-z]+:", link)]
    assert [link for link in relative if not resolves(page, link)] == []


def test_the_readme_lists_every_page_once():
    listed = links(section(README, "Documentation"))
    assert sorted(listed) == sorted(map(name, MANUAL))


def test_saves_lists_every_view():
    schema = (ROOT / "persistence" / "tables" / "views.c").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(\w+)`", section(ROOT / "docs/host/saves.md", "Views"), re.M)
    assert set(listed) == set(re.findall(r'^    {"(\w+)",', schema, re.M))


def test_hosting_lists_every_setting(rig):
    usage = rig.run("springberry", "serve", "--help").stdout
    settings = set(re.findall(r"^  (--[\w-]+)", usage, re.M)) - {"--help", "--version"}
    table = section(ROOT / "docs/host/hosting.md", "Settings")
    assert set(re.findall(r"^\| `(--[\w-]+)", table, re.M)) == settings
