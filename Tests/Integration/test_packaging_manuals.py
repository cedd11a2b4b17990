"""The manual pages and completions keep in step with the programs."""

import re
import shutil

import pytest

from Support.installation import PROGRAMS, output_of
from Support.programs import BIN, PROJECT
from Support.shells import SCRIPTS, offers

MANUALS = PROJECT / "packaging/man"
EVERYWHERE = {"-h", "--help", "--version"}


def flags_in(text):
    return set(re.findall(r"(?<![\w-])(?:-[a-z]|--[a-z][a-z-]*)(?![\w-])", text))


def listed(heading, *invocation):
    """The first column of a list in --help."""
    help = output_of(BIN / invocation[0], *invocation[1:], "--help")
    rows = help.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    return [re.split(r"  +", row.strip())[0] for row in rows.splitlines()]


@pytest.fixture(scope="module")
def commands():
    return listed("Commands", "uprightctl")


@pytest.fixture(scope="module")
def flags(commands):
    """The flags of each program and command, by what is typed to run it."""
    invocations = [*PROGRAMS, *(f"uprightctl {command}" for command in commands)]
    found = {typed: flags_in(" ".join(listed("Options", *typed.split()))) for typed in invocations}
    assert all(each >= EVERYWHERE for each in found.values())
    return found


def parts(page, section):
    """The tags of one section of a page, by the heading of their subsection."""
    source = (MANUALS / page).read_text().replace("\\-", "-")
    text = source.partition(f".SH {section}\n")[2].partition("\n.SH ")[0]
    pieces = (piece.partition("\n") for piece in re.split(r"^\.SS ", "\n" + text, flags=re.MULTILINE))
    return {heading: re.findall(r"^\.TP\n\.\w+ (.*)", body, re.MULTILINE) for heading, _, body in pieces}


def test_the_checked_in_files_are_what_the_definitions_give(tmp_path):
    shutil.copytree(MANUALS, tmp_path / "man")
    (tmp_path / "completions").mkdir()
    output_of(BIN / "generate-manuals", tmp_path)
    for folder in "man", "completions":
        fresh, kept = (
            {path.name: path.read_text() for path in (root / folder).iterdir()}
            for root in (tmp_path, MANUALS.parent)
        )
        assert kept == fresh, "Run 'make manuals'."


@pytest.mark.parametrize("page", ["uprightd.8", "monitor-sensor.1"])
def test_a_page_has_exactly_the_flags_of_its_program(page, flags):
    assert flags_in(" ".join(parts(page, "OPTIONS")[""])) == flags[page[:-2]]


def test_the_page_of_uprightctl_has_exactly_its_commands_and_their_flags(commands, flags):
    documented = {
        heading.split()[0]: flags_in(" ".join([heading, *tags])) | EVERYWHERE
        for heading, tags in parts("uprightctl.1", "COMMANDS").items()
        if heading
    }
    assert documented == {command: flags[f"uprightctl {command}"] for command in commands}


def test_the_page_of_the_configuration_and_the_sample_have_exactly_its_keys():
    keys = re.findall(
        r'Key\(\s*"(\w+)",\s*"(\w+)"', (PROJECT / "Sources/UprightSettings/Key.swift").read_text()
    )
    assert ("Authorization", "RequirePolkit") in keys
    page = parts("upright.conf.5", "KEYS")
    assert [(section[1:-1], tag.partition("=")[0]) for section in page for tag in page[section]] == keys
    sample = re.findall(
        r"^\[(\w+)\]\n([^[]*)", (PROJECT / "packaging/upright.conf").read_text(), re.MULTILINE
    )
    assert [(section, key) for section, body in sample for key in re.findall(r"#(\w+)=", body)] == keys


def test_the_pages_are_well_formed():
    assert output_of("mandoc", "-T", "lint", "-W", "warning", *MANUALS.iterdir()) == ""


@pytest.mark.parametrize("shell", SCRIPTS)
def test_a_shell_offers_exactly_the_commands_and_long_flags(shell, commands, flags, tmp_path):
    expected = {
        f"{typed} --": {flag for flag in each if flag.startswith("--")} for typed, each in flags.items()
    }
    expected["uprightctl "] = set(commands)
    assert offers(shell, list(expected), tmp_path) == expected


@pytest.mark.parametrize("shell", SCRIPTS)
def test_a_shell_offers_values_files_and_the_restricted_command(shell, tmp_path):
    (tmp_path / "turn.csv").touch()
    help = output_of(BIN / "uprightctl", "restrict", "--help")
    expected = {
        "uprightctl restrict ": set(re.search(r"between them:\n((?:  .*\n)+)", help)[1].split()),
        "uprightctl rotate ": {"cw", "ccw"},
        "uprightctl lock ri": {"right-up"},
        "uprightctl replay --sensitivity ": {"quick", "balanced", "steady"},
        "uprightctl autorotate --desktop ": {"sway", "hyprland", "niri", "wlroots", "x11", "none"},
        "uprightctl replay tu": {"turn.csv"},
        "uprightctl doctor --config tu": {"turn.csv"},
        "uprightd --simulate-from tu": {"turn.csv"},
        "uprightctl record -d tu": set(),
        "uprightctl status tu": set(),
        "uprightctl restrict all -- uprightd --verb": {"--verbose"},
    }
    assert offers(shell, list(expected), tmp_path) == expected
