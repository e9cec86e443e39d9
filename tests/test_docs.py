"""Runs the manual. In a console block, `...` stands for any text, and `# fails` expects exit code 1."""

import doctest
import re
import shlex
import shutil

import pytest

from club.cli.command_list import COMMANDS
from engine.rules.keys import KEYS
from tests.dealing import ROOT
from tests.tui.driving import drive

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)```", re.DOTALL)


def text_of(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if re.search("```(console|python)", text_of(page))], ids=lambda page: page.name
)
def test_examples(page, club, sheet):
    shutil.copytree(ROOT / "sample_sessions", "sample_sessions")
    for file, language, body in BLOCK.findall(text_of(page)):
        if file:
            sheet(body, file)
        elif language == "python":
            assert (
                not doctest.DocTestRunner()
                .run(doctest.DocTestParser().get_doctest(body, {}, page.name, None, 0))
                .failed
            )
        elif language == "console":
            for command, expected in re.findall(r"\$ club (.*)\n([^$]*)", body):
                ran = club(*shlex.split(command, comments=True), code=int(command.endswith("# fails")))
                printed = (ran.out + ran.err).replace("\\", "/")
                assert doctest.OutputChecker().check_output(
                    expected.replace("\n...\n", "\n..."), printed, doctest.ELLIPSIS
                ), printed


@pytest.mark.parametrize("page", ["README.md", "docs/night.md"])
def test_the_first_deal_raises_no_warning(ledger, page):
    hands = next(body for _, language, body in BLOCK.findall(text_of(page)) if not language)

    async def script(press):
        preview = await press("Ann, Ben, Cho, Dao\n", hands)
        assert "books deal 1" in preview and not re.search("[!?✗]|note:", preview)
        assert "deal 1 booked" in await press("\n")

    drive(ledger, script)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert all((page.parent / image).exists() for image in re.findall(r'src="(.*?)"', text_of(page)))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in text_of(target).lower().replace("'", "")


def test_every_command_and_switch_is_in_the_manual():
    assert [name for name in COMMANDS if f"`{name}" not in text_of("docs/commands.md")] == []
    assert [key for key in KEYS if key.count(".") == 1 and f"`{key}" not in text_of("docs/rules.md")] == []


def test_every_file_that_the_architecture_or_a_package_names_is_there():
    pages = [ROOT / "docs" / "architecture.md", *ROOT.glob("club/**/__init__.py"), *ROOT.glob("engine/**/__init__.py")]
    named = {
        path
        for page in pages
        for path in re.findall(r"`((?:club|engine|tests|docs)/[\w/.]+)`", page.read_text("utf-8"))
    }
    assert len(named) > 40 and [path for path in named if not (ROOT / path).exists()] == []
