import io
import json
import shlex
import subprocess
import sys

import pytest

from ratscrew import __version__
from ratscrew.cli.main import COMMANDS, main
from ratscrew.formats.rules_file import PRESETS
from ratscrew.scripts.parse import EXAMPLES


@pytest.fixture
def ratscrew(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *args: None)

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as end:
            main(list(args))
        return (end.value.code, *capsys.readouterr())

    return run


def test_help_lists_every_command_and_version_is_one_line(ratscrew):
    assert all(f"  {name} " in ratscrew("--help")[1] for name in COMMANDS)
    assert ratscrew("--version")[:2] == (0, f"ratscrew {__version__}\n")


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.txt")), ids=lambda path: path.stem)
def test_each_example_script_is_told_and_is_listed(ratscrew, example):
    assert "and wins it" in ratscrew("script", str(example))[1]
    assert example.name in ratscrew("script")[2]


def test_a_script_from_standard_input_as_notepad_saves_it(ratscrew):
    script = "deal 5H / 5S\r\n1000 flip 1\r\n2000 flip 2\r\n2300 slap 2\r\n".encode("utf-16")
    assert json.loads(ratscrew("script", "-", "--json", stdin=script)[1])["winner"] == 2


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_is_listed_and_explained(ratscrew, name):
    assert name in ratscrew("rules")[1]
    assert ("3 pictures" if name == "snap" else "chances") in ratscrew("rules", name)[1]
    assert json.loads(ratscrew("rules", name, "--json")[1])["name"] == name


def test_a_patterns_name_is_printed_as_text(ratscrew, tmp_path):
    (tmp_path / "ours.toml").write_text('custom = { "[red]:cat:[/]" = "7" }')
    assert "[red]:cat:[/]" in ratscrew("rules", "ours.toml")[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("script nowhere.txt", "nowhere.txt: there is no such file"),
        ("script .", "cannot be read"),
        ("rules partie", "Did you mean 'party'"),
        ("--players 9", "--players"),
        ("--players 4 --cpu 5", "9 at the table"),
        ("--players 1 --cpu 0", "1 at the table"),
        ("--cpu genius", "genius"),
        ("--cpu 99", "0 to 8"),
        ("--rules duel --players 2", "duel"),
        ("--mock --gpio", "only one"),
        ("--size 10x10", "800x480"),
        ("--pins nowhere.toml", "nowhere.toml"),
        ("demo --rules duel", "needs a person"),
        ("demo --players 2 --cpu 3", "Name fewer"),
        (f"demo --snapshots {shlex.quote(__file__)}", "Name another folder"),
        ("pley", "Did you mean 'play'"),
        ("--cpu easy", "gentle"),
        ("--players three", "whole number"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_input_exits_2_with_its_cause(ratscrew, line, words):
    status, out, errors = ratscrew(*shlex.split(line))
    assert (status, out) == (2, "")
    assert words in errors


def test_with_no_screen_it_says_so_tells_a_match_and_offers_commands_that_work(ratscrew):
    status, out, _ = ratscrew("--seed", "1")
    assert status == 0
    assert out.startswith("There is no screen")
    assert " wins, " in out
    offered = [shlex.split(line) for line in out.split("These need none:\n")[1].splitlines()]
    for words in offered:
        args = words[words.index("ratscrew") + 1 :]
        quick = ["--games", "2"] if args[0] == "simulate" else []
        assert ratscrew(*args, *quick)[0] in ((0, 1) if args == ["doctor"] else (0,)), args
    assert len(offered) > 3


def test_a_seed_fixes_the_demo_and_only_record_keeps_it(ratscrew, home):
    told = ratscrew("demo", "--seed", "5")
    assert not home.exists()
    assert ratscrew("demo", "--seed", "5", "--record") == told != ratscrew("demo", "--seed", "6")
    assert "Nefertail" in ratscrew("replay", "1")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rules >/dev/full", "No space left"),
        ("--version >/dev/full", "No space left"),
        ("script - <&-", "standard input: there is no deal"),
        ("script - 0>/dev/null", "Bad file descriptor"),
        ("nonsense 2>/dev/full", ""),
    ],
)
def test_a_full_or_closed_stream_is_an_error_with_no_traceback(line, words):
    ran = subprocess.run(
        f"{shlex.quote(sys.executable)} -m ratscrew {line}", shell=True, capture_output=True, text=True
    )
    assert ran.returncode == 2 and words in ran.stderr and ran.stderr.count("\n") == bool(words)
