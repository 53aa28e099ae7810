import os
import re
import shlex
import signal
import subprocess
import sys

import pytest
from django.core.management import call_command, get_commands
from django.utils import timezone

from games.ai import analyse
from games.ai.match.command import main
from games.ai.match.runner import Fixture, PlayedGame
from games.ai.match.weaknesses import describe, review
from games.engine import Position, Variant
from games.engine.records import read_records
from games.study.records.actions import import_games
from tests.factories import guest
from tests.games.ai.match.programs import ROOT, codingame, is_alive, ugi, wait_until

PATIENT = ["--first-move-ms", "60000", "--move-ms", "60000"]
QUICK = [*PATIENT, "--review", "0"]


def test_a_bot_plays_most_boards_from_the_empty_board_and_hears_its_weakest_phase(capsys):
    main(["level:2", codingame(), "--games", "2", *PATIENT])
    result, weakest, *phases = capsys.readouterr().out.splitlines()
    assert ", most-boards, 2 games: " in result
    assert re.fullmatch(r"codingame:.* gives up the most in the .*, by a review of 2 .*", weakest)
    assert phases[0].startswith("  opening (moves 1 to 8) ")


def test_the_weakest_phase_is_where_the_player_erred():
    position, moves = Position(), []
    while position.ply < 30 and not position.outcome:
        ranked = analyse(position, 400).moves
        moves.append(ranked[-1 if position.ply >= 16 and position.ply % 2 else 0].move)
        position = position.play(moves[-1])
    game = PlayedGame(Fixture(2, [], (0, 0)), tuple(moves), position)
    lines = list(describe("It", [review(game, seat=0)]))
    assert lines[0].startswith("It gives up the most in the middle game")
    number, played = re.search(r"move (\d+) of game 2: (\w+)", lines[-1]).groups()
    assert str(moves[2 * int(number) - 1]) == played


def test_games_that_repeat_are_not_taken_for_evidence(capsys):
    for games in "2", "20":
        main(["nodes:20", "nodes:5", "--openings", "empty", "--games", games, "--gain", "50"])
    once, _, often, warning, gain = capsys.readouterr().out.splitlines()
    assert once.split("score")[1] == often.split("score")[1]
    assert "rests on 1 of the 10 pairs" in warning
    assert gain.endswith("undecided")


def test_a_forfeit_costs_one_game_and_is_told_once(capsys):
    bot = codingame("assert last != '-1 -1', 'not as X'; print(legal[0])")
    main([bot, "random", "--games", "6", *QUICK])
    output = capsys.readouterr().out
    assert output.count("forfeits as X, on move 1") == 1
    assert "    AssertionError: not as X\n" in output
    assert "forfeited 3 of 6 games: 3 by crash" in output


def test_a_ugi_program_is_started_again_only_after_a_forfeit(capsys, tmp_path):
    log = tmp_path / "pids"
    note = f"import os; print(os.getpid(), file=open({str(log)!r}, 'a'))"
    crash_once = f"if len(open({str(log)!r}).readlines()) == 1: break"
    bot = ugi(f"{note}\n{crash_once}\nprint('bestmove', move)")
    main([bot, "random", "--games=4", "--jobs=1", *QUICK])
    assert "forfeited 1 of 4 games" in capsys.readouterr().out
    assert len(set(log.read_text().split())) == 2


def test_saved_games_are_reviewed_and_imported_with_their_forfeits(db, capsys, tmp_path):
    file = tmp_path / "games.uttt"
    file.write_text("an older match")
    rude = r"""sys.exit('"] 1. e5 {\\ ' + 'é' * 300)"""
    bot = codingame(f"if last == '-1 -1' or turn == 2: {rude}\nprint(legal[0])")
    main([bot, "random", "--games", "2", "--save", str(file), *QUICK])
    main(["level:1", "random", "--games", "2", "--save", str(tmp_path / "whole.uttt"), *QUICK])
    records = read_records(file.read_bytes() + (tmp_path / "whole.uttt").read_bytes())
    assert [(len(one.moves), one.result) for one in records[:2]] == [(0, "o"), (5, "x")]
    assert records[0].start.variant is Variant.MOST_BOARDS
    assert records[0].tags["O"] == records[1].tags["X"] == "random"
    assert records[0].tags["Forfeit"].startswith("crash: it has exited with status 1")
    assert all(one.start.play(*one.moves).outcome for one in records[2:])

    games = import_games(guest(), timezone.now(), records)
    assert len(games) == 4
    assert [game.reason for game in games[:2]] == ["abandonment"] * 2
    call_command("review", str(file))
    assert re.findall("Result: (.*)", capsys.readouterr().out) == ["O won", "X won"]


def test_a_file_that_cannot_be_written_fails_before_the_match(tmp_path):
    bot = codingame(start=f"open({str(tmp_path / 'started')!r}, 'w')")
    with pytest.raises(SystemExit, match="cannot be written"):
        main([bot, "random", "--save", str(tmp_path / "no" / "games.uttt")])
    assert not any(tmp_path.iterdir())


def test_a_program_that_cannot_be_run_is_a_usage_error_and_spares_the_file(tmp_path, capsys):
    bot, file = tmp_path / "my bot: 2", tmp_path / "games.uttt"
    bot.write_text("no first line names an interpreter")
    bot.chmod(0o700)
    file.write_text("an older match")
    with pytest.raises(SystemExit, match="2"):
        main([f"codingame:{shlex.quote(str(bot))}", "random", "--save", str(file)])
    assert "cannot start" in capsys.readouterr().err
    assert file.read_text() == "an older match"


def test_help_lists_the_command():
    assert "match" in get_commands()


def with_a_family(pids, body):
    """Under a shell, with children that leave its session, its environment, or their parent."""
    start = f"""
sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(90)"]
ways = dict(start_new_session=True), dict(env=dict()), dict(start_new_session=True, env=dict())
family = [subprocess.Popen(sleeper, **way).pid for way in ways]
orphaner = "import subprocess, sys; print(subprocess.Popen(sys.argv[1:], stdout=2).pid)"
orphan = subprocess.check_output([*sleeper[:3], orphaner, *sleeper], start_new_session=True)
with open({str(pids)!r}, "a") as file:
    file.write(" ".join(map(str, [os.getppid(), os.getpid(), *family, int(orphan)])) + "\\n")
"""
    command = codingame(body, start).removeprefix("codingame:")
    return f"codingame:sh -c {shlex.quote(f'{command}; true')}"


def test_no_process_outlives_its_game(tmp_path):
    pids = tmp_path / "pids"
    main([with_a_family(pids, "print(legal[0])"), "random", "--games", "2", *QUICK])
    assert [is_alive(int(pid)) for pid in pids.read_text().split()] == [False] * 12


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL", "closed pipe"])
def test_no_process_outlives_a_match_that_is_stopped_and_its_games_are_kept(name, tmp_path):
    pids, file, number = tmp_path / "pids", tmp_path / "games.uttt", getattr(signal, name, None)
    # It plays as X, and as O it hangs or has something to be told.
    as_o = "time.sleep(90)" if number else "print('rubbish')"
    bot = with_a_family(pids, f"if not turn and last != '-1 -1': {as_o}\nprint(legal[0])")
    command = [sys.executable, f"{ROOT}/manage.py", "match", bot, "random", "--jobs=2", *QUICK]
    home = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    with subprocess.Popen(
        [*command, "--save", file.name],
        cwd=tmp_path,
        env=home,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: [
            signal.signal(n, signal.SIG_DFL) for n in (signal.SIGINT, signal.SIGHUP)
        ],
    ) as match:
        try:
            if number:
                wait_until(lambda: pids.exists() and len(pids.read_text().splitlines()) == 4)
                wait_until(file.read_text)
                match.send_signal(number)
            else:
                match.stdout.close()
            match.wait(60)
        finally:
            match.kill()
        if name == "SIGKILL":
            wait_until(lambda: not any(is_alive(int(pid)) for pid in pids.read_text().split()))
        assert not any(is_alive(int(pid)) for pid in pids.read_text().split())
        assert "Error" not in match.stderr.read()
        rounds = [record.tags["Round"] for record in read_records(file.read_bytes())]
        if number and name != "SIGKILL":
            assert match.returncode == 128 + number
            assert "Stopped after 2 of 200 games" in match.stdout.read()
            assert rounds == ["1", "3"]
    assert rounds[0] == "1"
    assert {path.name for path in tmp_path.iterdir()} == {pids.name, file.name}
