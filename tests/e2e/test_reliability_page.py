"""The page on reliability names only tests that exist."""

import re

from harness.process import ROOT

DEFINITION = re.compile(r"^(?:def |static void |\w*TEST\w*\()(\w+)", re.MULTILINE)


def test_every_test_that_the_page_names_exists():
    page = (ROOT / "docs/host/reliability.md").read_text()
    named = set(re.findall(r"`([a-z0-9]+(?:_[a-z0-9]+){2,})`", page))
    defined = set()
    for path in (ROOT / "tests").rglob("test_*"):
        if path.suffix in (".c", ".py"):
            defined.update(DEFINITION.findall(path.read_text()))
    assert named
    assert named - defined == set()
