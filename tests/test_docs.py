"""The manual's examples run, its commands exist and its links lead somewhere."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from mota.cli.arguments import parser
from mota.generator.quests.heroes import HEROES
from mota.generator.quests.themes import THEMES
from tests.support.fixtures import ROOT, write

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text("utf-8")


def run_console(block):
    mota = f'mota() {{ {shlex.quote(sys.executable)} -m mota "$@"; }}; '
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        shown = subprocess.run(mota + command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        assert doctest.OutputChecker().check_output(expected, shown.stdout, doctest.ELLIPSIS), shown.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a Unix shell")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if re.search("```(console|python)", text_of(page))], ids=lambda page: page.name
)
def test_examples(page, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    Path("docs").symlink_to(ROOT / "docs")
    for language, title, block in BLOCK.findall(text_of(page)):
        if title:
            write(title, block)
        elif language == "console":
            run_console(block)
        elif language == "python":
            result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, page.name, None, 0))
            assert result.attempted > result.failed == 0


def test_every_command_in_the_text_parses():
    commands = re.findall(r"`mota (\w[^`]*)`", "".join(map(text_of, PAGES)))
    assert len(commands) > 20
    for command in commands:
        words = re.sub(r"\b(N|K|SECONDS|LIST)\b", "1", re.sub(r"\\\|\w+|[\[\]]", "", command)).split()
        words += ["RUN"] * (words in (["verify"], ["replay"], ["review"]))
        words += ["COMMAND"] * (words == ["arena"])
        assert parser().parse_args(words).run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text_of(page)):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(page.parent / target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_both_readmes_give_the_same_commands():
    english, chinese = (BLOCK.findall(text_of(ROOT / name)) for name in ("README.md", "README.zh-CN.md"))
    assert english == chinese != []


def test_the_manual_gives_each_heros_numbers_and_each_themes_guardian():
    manual = text_of(ROOT / "docs" / "quests.md")
    for name, hero in HEROES.items():
        row = re.search(rf"^\| `{name}`.*", manual, re.MULTILINE)[0]
        assert list(map(int, re.findall(r"\d+", row))) == [*hero.build[1:3], *filter(None, hero.build[3:])]
    for name, theme in THEMES.items():
        assert f"| `{name}` | {theme.guardian.name} |" in manual


def test_the_castle_bot_reaches_par(mota):
    docs = ROOT / "docs"
    arena = "arena", "--tower", docs / "counting-house.txt", "--seeds", 1
    assert "Share of par: 100%" in mota(*arena, "--", sys.executable, docs / "castle_bot.py").stdout


def test_the_manual_stays_short():
    words = {page.name: len(text_of(page).split()) for page in ROOT.glob("docs/*.md")}
    assert sum(words.values()) <= 25_000
    assert max(words[name] for name in ("playing.md", "quests.md", "castles.md", "mini-games.md")) <= 1_600
