"""A running site, with browsers and sockets that note how long each answer took."""

import json
import time
from collections import defaultdict
from contextlib import aclosing, asynccontextmanager, contextmanager
from types import SimpleNamespace

import requests

from tests.visitor import PATIENCE, Visitor


class Site:
    def __init__(self, server, scale):
        self.server = server
        command = f"from tools.bench.waits.seed import fill; fill({scale})"
        self.facts = SimpleNamespace(**json.loads(server.shell(command)))
        #: Each wait's seconds, since they were last taken.
        self.seconds = defaultdict(list)
        #: The addresses that have been asked for, and each message's socket and type.
        self.paths, self.messages = set(), set()
        self.player, self.rival, self.moderator = (
            Browser(self, self.facts.sessions[name]) for name in ("player", "rival", "moderator")
        )
        self.teacher, self.pupil = Browser(self, self.facts.teachers_session), Browser(self)
        self.pupil.submit(None, "/card/", {"card": self.facts.cards[0]})

    @contextmanager
    def timing(self, wait):
        """A step that only prepares or tidies up has no name, and is not timed."""
        began = time.perf_counter()
        yield
        if wait:
            self.seconds[wait].append(time.perf_counter() - began)


class Browser:
    """It follows no redirect, so that one slow answer is not hidden by the next page's time."""

    def __init__(self, site, session_key=None):
        url, self.site = site.server.url, site
        self._visitor = Visitor.returning(url, session_key) if session_key else Visitor(url)
        self._http = requests.Session()
        self._http.cookies, self._http.trust_env = self._visitor.cookies, False

    def get(self, wait, path, status=200):
        return self._ask(wait, "GET", path, status)

    def post(self, wait, path, form=None, status=200, **body):
        if not self._token:
            self.get(None, "/csrf-token/")
        headers = {"X-CSRFToken": self._token}
        return self._ask(wait, "POST", path, status, data=form, headers=headers, **body)

    def submit(self, wait, path, form=None):
        """Send a form, and return the address that it leads to."""
        return self.post(wait, path, form, 302).headers["Location"]

    @asynccontextmanager
    async def socket(self, wait, path, first, headers=()):
        """Open one, and wait for its `first` message."""
        self.site.paths.add(path)
        with self.site.timing(wait):
            line = await self._visitor.open(path, headers=headers)
            opening = await line.next(first)
        async with aclosing(line):
            yield Socket(self.site, line, path.split("/")[2], opening)

    def lobby(self, wait=None, path="/ws/lobby/"):
        return self.socket(wait, path, "state")

    def table(self, wait, game_id):
        return self.socket(wait, f"/ws/play/{game_id}/", "welcome")

    @property
    def _token(self):
        return next((one.value for one in self._visitor.cookies if one.name == "csrftoken"), None)

    def _ask(self, wait, method, path, status, **options):
        self.site.paths.add(path.partition("?")[0])
        with self.site.timing(wait):
            answer = self._http.request(
                method, self._visitor.url + path, allow_redirects=False, timeout=PATIENCE, **options
            )
        assert answer.status_code == status, f"{path}: {answer.status_code} {answer.text[-2000:]}"
        return answer


class Socket:
    def __init__(self, site, line, kind, opening):
        self.site, self.line, self.kind, self.opening = site, line, kind, opening

    async def ask(self, wait, request, answer, until=lambda message: True, /, **fields):
        """Send a message, and return the first `answer` of which `until` holds."""
        self.site.messages.add((self.kind, request))
        with self.site.timing(wait):
            await self.line.send(request, **fields)
            return await self.line.next(answer, until)

    async def do(self, wait, request, /, **fields):
        """Make a request of the lobby, and return what it made."""
        return (await self.ask(wait, request, "done", **fields)).get("subject")

    async def change(self, wait, request, until, /, **fields):
        """Make a request of a game, and return the game once `until` holds of it."""
        return await self.ask(wait, request, "snapshot", until, **fields)
