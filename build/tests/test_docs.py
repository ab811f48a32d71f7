"""What the docs point to exists."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "build/README.md", *ROOT.glob("docs/*.md")]
TESTS = {
    "native/**/*.rs": r"#\[test\]\s*fn (\w+)",
    "tests/**/*.py": r"\ndef (test_\w+)",
    "csharp/**/*.cs": r"\[Test(?!.*NeedsUnity).*\]\s*public void (\w+)",
    "tests/end_to_end/*.cs": r"\[Test.*\]\s*public void (\w+)",
}


def text(file):
    return file.read_text(encoding="utf-8")


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", text(target), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_link_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^):]+)\)", text(page))]
    assert len(links) > 100
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []
    assert not leads_somewhere(ROOT / "README.md", "docs/hit.md#no-such-heading")


def test_every_feature_names_tests_that_exist():
    known = {
        name
        for files, pattern in TESTS.items()
        for file in ROOT.glob(files)
        for name in re.findall(pattern, text(file))
    }
    rows = re.findall(r"^\| (?!Feature )(.*) \|(.*)\|$", text(ROOT / "docs/features.md"), re.M)
    assert len(rows) > 80
    for feature, cell in rows:
        named = set(re.findall(r"`(\w+)`", cell))
        assert named, feature
        assert named - known == set(), feature
