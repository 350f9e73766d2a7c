"""Every link in the manual leads to a file, and to a heading in it."""

import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("lexicons/**/*.md")])


def read_prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def list_anchors(page):
    """List the anchors as GitHub makes them: a repeated heading gets a number."""
    headings = re.findall(r"(?m)^#+ (.*)", read_prose(page))
    slugs = Counter(
        re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
    )
    return {slug + f"-{n}" * bool(n) for slug, count in slugs.items() for n in range(count)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_resolve_to_files_and_headings(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", read_prose(page)):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in list_anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []
