import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest

from games.ai.match import codingame as codingame_module
from games.ai.match.interface import ClosedError, ForfeitError, Offence, TimeLimits
from games.ai.match.players import parse_player
from games.engine import Move, Position, Variant
from tests.games.ai.match.programs import ROOT, codingame, python, ugi, wait_until
from tools.calibration.matches import play_game

PATIENT, HASTY = TimeLimits(30, 30), TimeLimits(30, 0.05)
EMPTY = Position(Variant.MOST_BOARDS)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells")


@pytest.fixture
def start():
    with ExitStack() as cleanup:

        def start(description, limits=PATIENT):
            entrant = parse_player(description, limits)
            return cleanup.enter_context(closing(entrant.start(entrant.variants[0], 1)))

        yield start


def last_legal(position, _):
    return position.legal_moves[-1]


def forfeit_of(player, variant=Variant.MOST_BOARDS):
    with pytest.raises(ForfeitError) as raised:
        play_game(player.move, last_legal, variant, [])
    return raised.value


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_a_javascript_bot_has_codingames_globals(start):
    source = """while (true) {
        printErr(readline());
        print(Array.from({length: readline()}, () => readline())[0], "hello");
    }"""
    player = start(f"codingame:{shlex.join(['node', '-e', source])}")
    assert player.move(EMPTY, []) == Move.parse("a1")
    moves = [Move.parse("a1"), Move.parse("a5")]
    assert player.move(EMPTY.play(*moves), moves) == Move.parse("e1")


def test_a_codingame_bot_is_told_rows_and_columns(start):
    echo = "print(last, '/', len(legal), *legal[:2], file=sys.stderr)\n"
    player = start(codingame(f"{echo}print('9 9' if turn else '3 5')"))
    assert player.move(EMPTY, []) == Move.parse("e3")
    moves = [Move.parse("e3"), Move.parse("c4")]
    with pytest.raises(ForfeitError) as raised:
        player.move(EMPTY.play(*moves), moves)
    assert raised.value.log == ("-1 -1 / 81 0 0 0 1", "1 6 / 9 3 0 3 1")


@pytest.mark.parametrize(
    "body",
    [
        "print(legal[0], 'a message: \"with\" 3 quotes')",
        r"sys.stdout.write(legal[0] + '\r\n\r\n')",
        "print('x' * 200_000, file=sys.stderr); print(legal[0])",
    ],
)
def test_a_bots_habits_do_no_harm(start, body):
    plain = play_game(start(codingame()).move, last_legal, EMPTY.variant, [])
    assert play_game(start(codingame(body)).move, last_legal, EMPTY.variant, []) == plain


@pytest.mark.skipif(not shutil.which("perl"), reason="it needs a language that buffers")
def test_a_bot_that_never_flushes_is_heard(start):
    source = r"while (<STDIN>) { my @m = map { scalar <STDIN> } 1..<STDIN>; print $m[0] }"
    assert start(f"codingame:perl -e {shlex.quote(source)}").move(EMPTY, []) == Move.parse("a1")


@pytest.mark.parametrize(
    ("fault", "offence", "reason"),
    [
        ("print('0 0')", Offence.ILLEGAL_MOVE, "it played '0 0', which is not among "),
        ("print('-1 -1')", Offence.ILLEGAL_MOVE, "'-1 -1'"),
        ("print('thinking...')", Offence.RUBBISH, "'thinking...', which is not 'row col'"),
        (r"os.write(1, b'\xff\x1b[2J' * 999 + b'\n')", Offence.RUBBISH, r"\x1b[2J"),
        (r"os.write(1, f'{legal[0]}\n4 4\n'.encode())", Offence.OUT_OF_TURN, "'4 4' after its"),
        ("sys.exit(3)", Offence.CRASH, "status 3"),
        ("subprocess.Popen(['sleep', '60']); sys.exit(4)", Offence.CRASH, "status 4"),
        ("os.kill(os.getpid(), 9)", Offence.CRASH, "signal 9"),
        ("while True: os.write(1, b'4' * 9999)", Offence.FLOOD, "1 MB to standard output"),
        (r"while True: os.write(1, b' \r\n' * 9999)", Offence.FLOOD, "1 MB to standard output"),
        ("while True: os.write(2, b'4' * 9999)", Offence.FLOOD, "16 MB to standard error"),
    ],
)
def test_a_codingame_bot_forfeits(start, fault, offence, reason):
    forfeit = forfeit_of(start(codingame(f"if not turn: print(legal[0]); continue\n{fault}")))
    assert forfeit.offence is offence
    assert reason in forfeit.reason
    assert all(line.isprintable() and len(line) < 210 for line in (forfeit.reason, *forfeit.log))


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("time.sleep(60)", "no move within 50 ms. It was idle: does it flush"),
        ("while True: pass", "no move within 50 ms"),
        ("print('1 2', end='')", "It wrote '1 2' with no line end"),
    ],
)
def test_a_codingame_bot_runs_out_of_time(start, fault, reason):
    bot = codingame(f"if not turn: print(legal[0]); continue\n{fault}")
    forfeit = forfeit_of(start(bot, HASTY))
    assert forfeit.offence is Offence.TIMEOUT
    assert reason in forfeit.reason


def test_a_bot_that_never_reads_runs_out_of_time(start, monkeypatch):
    monkeypatch.setattr(codingame_module, "START_UP_SECONDS", 0.05)
    player = start(codingame(start="time.sleep(60)"), TimeLimits(first_move=0.05))
    assert forfeit_of(player).offence is Offence.TIMEOUT


def test_starting_up_is_not_part_of_the_first_move(start, monkeypatch):
    monkeypatch.setattr(codingame_module, "START_UP_SECONDS", 30)
    player = start(codingame(start="time.sleep(0.4)"), TimeLimits(first_move=0.1))
    assert player.move(EMPTY, []) == Move.parse("a1")


@on_linux
@pytest.mark.slow
def test_a_bot_that_waits_for_a_processor_is_not_late(start):
    core = min(psutil.Process().cpu_affinity())
    share_a_core = f"import os, time; os.sched_setaffinity(0, [{core}])"
    hog = f"{share_a_core}; end = time.time() + 20; print(flush=True)\nwhile time.time() < end: 0"
    work = "end = time.process_time() + 0.3\nwhile time.process_time() < end: pass\nprint('4 4')"
    with ExitStack() as cleanup:
        for _ in range(2):
            process = subprocess.Popen(shlex.split(python(hog)), stdout=subprocess.PIPE)
            cleanup.enter_context(process).stdout.readline()
            cleanup.callback(process.kill)
        player = start(codingame(work, start=share_a_core), TimeLimits(first_move=0.4))
        assert player.move(EMPTY, []) == Move.parse("e5")


def test_the_end_of_the_log_is_kept_and_made_harmless(start):
    noisy = r"for n in range(999): print(n, '\x1b[31m\a', file=sys.stderr)"
    log = forfeit_of(start(codingame(f"{noisy}\n1 / 0"))).log
    assert len(log) == 10
    assert r"998 \x1b[31m\x07" in log
    assert log[-1] == "ZeroDivisionError: division by zero"


def test_a_bot_is_not_given_the_token(start, monkeypatch):
    monkeypatch.setenv("CAVE_BOT_TOKEN", "secret")
    player = start(codingame("sys.exit(str(os.environ.get('CAVE_BOT_TOKEN')))"))
    assert forfeit_of(player).log == ("None",)


def test_a_codingame_bot_cannot_be_given_a_position(start):
    moves = [Move.parse("e5"), Move.parse("e1")]
    with pytest.raises(ValueError, match="from the empty board"):
        start(codingame()).move(EMPTY.play(*moves), moves)


def test_a_clock_replaces_a_codingame_bots_limit(start):
    slow = codingame("time.sleep(0.2); print(legal[0])")
    assert start(slow, TimeLimits(0.01, 0.01)).move(EMPTY, [], seconds=30) == Move.parse("a1")
    with pytest.raises(ForfeitError, match="no move within 50 ms"):
        start(codingame("time.sleep(60)")).move(EMPTY, [], seconds=0.05)


@pytest.mark.parametrize(
    ("fault", "offence", "reason"),
    [
        ("print('bestmove z0')", Offence.RUBBISH, "'z0' is not a move"),
        ("print('bestmove e5')", Offence.ILLEGAL_MOVE, "e5 is already taken"),
        (r"sys.stdout.write(f'bestmove {move}\n' * 2)", Offence.OUT_OF_TURN, "unasked"),
        ("sys.exit(3)", Offence.CRASH, "status 3"),
        ("while True: print('info string', 'x' * 999)", Offence.FLOOD, "standard output"),
    ],
)
def test_a_ugi_program_forfeits(start, fault, offence, reason):
    forfeit = forfeit_of(start(ugi(fault)), Variant.STANDARD)
    assert forfeit.offence is offence
    assert reason in forfeit.reason


@pytest.mark.parametrize("fault", ["pass", "while True: print('info'); time.sleep(0.002)"])
def test_a_ugi_programs_time_follows_its_movetime(start, fault, monkeypatch):
    monkeypatch.setattr("games.ai.match.ugi.MARGIN_SECONDS", 0.01)
    forfeit = forfeit_of(start(ugi(fault, "movetime=20"), TimeLimits()), Variant.STANDARD)
    assert "no bestmove within 50 ms" in forfeit.reason


def test_a_ugi_program_is_given_any_position_and_a_share_of_the_clock(start):
    player, position = start(ugi("sys.exit()", "nodes=7,movetime=90000")), Position().play("e5")
    with pytest.raises(ForfeitError) as raised:
        player.move(position, [], seconds=100)
    *_, given, go = raised.value.log
    assert given.startswith("position fen ")
    assert go.startswith("go nodes 7 movetime ")
    assert 0 < int(go.split()[-1]) <= 10_000


def test_a_clock_caps_our_own_search(start):
    assert start("movetime:999999999").move(Position(), [], seconds=0.01) in Position().legal_moves


@pytest.mark.parametrize("kind", [codingame, ugi])
def test_closing_ends_the_wait_for_a_move(start, kind, tmp_path):
    asked = tmp_path / "asked"
    player = start(kind(f"open({str(asked)!r}, 'w')"), TimeLimits(999, 999))
    with ThreadPoolExecutor() as threads:
        move = threads.submit(player.move, Position(), [])
        wait_until(asked.exists)
        player.close()
        assert isinstance(move.exception(30), ClosedError)


def test_other_programs_need_no_numba():
    script = (
        "import sys, cave.cli, games.ai.match.command, games.ai.match.players as players;"
        "[players.parse_player(one) for one in sys.argv[1:]]; sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, codingame(), ugi()], cwd=ROOT, check=True)
