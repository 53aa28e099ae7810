"""`cave bot`. It needs none of a site's settings, and takes none of Django's options."""

import argparse
import asyncio
import io
import logging
import os
import re
import signal
import sys

import aiohttp
from django.core.management.base import BaseCommand
from yarl import URL

from games.ai.match.interface import Entrant, StartError
from games.ai.match.players import DESCRIPTIONS, parse_player
from games.engine import Variant
from lobby.bots.client.bot import Bot
from lobby.bots.client.link import Site, StopError


class Command(BaseCommand):
    help = "Connect a program to a site as your bot. Its token goes in CAVE_BOT_TOKEN."

    def print_help(self, prog_name: str, subcommand: str) -> None:
        _make_parser().print_help()

    def run_from_argv(self, argv: list[str]) -> None:
        parser = _make_parser()
        options = parser.parse_args(argv[2:])
        token = os.environ.get("CAVE_BOT_TOKEN", "").strip()
        if not re.fullmatch(r"[!-~]+", token):
            parser.error(f"set CAVE_BOT_TOKEN to a token from {options.site.with_path('/bots/')}")
        try:
            entrant = parse_player(options.player)
        except StartError as error:
            parser.error(str(error))
        if options.variant not in (None, *entrant.variants):
            parser.error(f"{options.player} does not play {options.variant}")
        if isinstance(sys.stdout, io.TextIOWrapper):  # an opponent's name may be in any script
            sys.stdout.reconfigure(errors="backslashreplace")
        logging.basicConfig(level=logging.INFO, format="%(message)s", stream=sys.stdout)
        sys.exit(asyncio.run(_serve(options, token, entrant)))


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cave bot",
        description=Command.help,
        epilog=DESCRIPTIONS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("player", metavar="PLAYER")
    parser.add_argument("--site", type=_site_address, required=True, metavar="URL")
    parser.add_argument(
        "--ladder", action="store_true", help="also play other bots and the computer, for a rating"
    )
    parser.add_argument(
        "--variant", type=Variant, choices=list(Variant), help="default: all that it can play"
    )
    return parser


def _site_address(text: str) -> URL:
    """Any page of the site will do."""
    url = URL(text.strip())
    if url.scheme not in ("http", "https") or not url.host:
        raise argparse.ArgumentTypeError("write the whole address, from https:// or http://")
    return url.origin()


async def _serve(options: argparse.Namespace, token: str, entrant: Entrant) -> str | None:
    """Until a signal stops it, or else with the reason why it cannot go on."""
    loop, is_stopped = asyncio.get_running_loop(), asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda _number, _frame: loop.call_soon_threadsafe(is_stopped.set))
    variants = (options.variant,) if options.variant else entrant.variants
    problem = None
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {token}"}) as session:
        bot = Bot(Site(session, options.site), entrant, variants, ladder=options.ladder)
        try:
            async with asyncio.TaskGroup() as tasks:
                running = tasks.create_task(bot.run())
                await is_stopped.wait()
                await bot.resign_all()  # or its opponents would sit waiting
                running.cancel()
        except* StopError as errors:
            problem = str(_first_of(errors))
    return problem


def _first_of(error: BaseException) -> BaseException:
    return _first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
