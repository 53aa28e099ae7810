"""The browser's computer, run by Node."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from games.ai.browser import data_files
from games.engine import format_fen


@contextmanager
def command_for(script):
    """The command that runs a script in this folder, on today's levels and nets."""
    with TemporaryDirectory() as folder:
        for name, content in data_files().items():
            Path(folder, name).write_bytes(content)
        yield ["node", str(Path(__file__).with_name(script)), folder]


def question(kind, position, **details):
    """ask.js has the kinds."""
    return {"kind": kind, "variant": position.variant, "fen": format_fen(position), **details}


def ask(questions):
    with command_for("ask.js") as command:
        answers = subprocess.check_output(command, input=json.dumps([*questions]), text=True)
    return json.loads(answers)
