from django.core.management.base import BaseCommand

from games.ai.match.command import main
from games.ai.match.options import SUMMARY, make_parser


class Command(BaseCommand):
    """Only so that `cave help` knows it. It takes none of Django's options."""

    help = SUMMARY

    def print_help(self, prog_name: str, subcommand: str) -> None:
        make_parser("cave match").print_help()

    def run_from_argv(self, argv: list[str]) -> None:
        main(argv[2:])
