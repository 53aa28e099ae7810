"""Bodies that are too large and requests that are malformed, sent raw to a real process."""

import http.client
import json
import socket
from contextlib import ExitStack, closing

import psutil
import pytest
from django.conf import settings

from tests.server import Server
from tests.services import wait_until
from tests.visitor import PATIENCE, Visitor

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("odd-requests")]

MEGABYTE = b"\n" * 1_000_000
MOST = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
TOO_LARGE = "That is too large: the limit is 1,048,576 bytes."
MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}
UPLOADS = 30


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), CAVE_LIMIT_UPLOADS=str(UPLOADS)) as running:
        yield running


def begin(site, target, headers):
    """Send a request's head, and nothing of its body."""
    link = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
    lines = [f"{target} HTTP/1.1", "Host: localhost", *(f"{k}: {v}" for k, v in headers.items())]
    link.sendall("\r\n".join([*lines, "", ""]).encode("latin-1"))
    return link


def answer(link):
    with link, closing(http.client.HTTPResponse(link)) as response:
        response.begin()
        return response.status, response.read().decode()


def memory(site):
    return psutil.Process(site.process.pid).memory_info().rss


@pytest.mark.parametrize(
    "target", ["POST /import/", "PUT /nowhere", "GET /healthz", "GET /static/x", "GET /ws/lobby/"]
)
def test_a_declared_length_is_refused_before_any_of_the_body(site, target):
    status, text = answer(begin(site, target, {"Content-Length": MOST + 1}))
    assert (status, json.loads(text)["refused"]) == (413, "too-large")
    assert TOO_LARGE in json.loads(text)["message"]


@pytest.mark.parametrize(("length", "status"), [(MOST, b"100"), (MOST + 1, b"413")])
def test_only_a_body_that_fits_is_asked_for(site, length, status):
    headers = {"Content-Length": length, "Expect": "100-continue"}
    with begin(site, "POST /import/", headers) as link:
        first = link.recv(10_000)
    assert first.split()[1] == status
    assert first.count(b"HTTP/1.1") == 1


@pytest.mark.parametrize(
    ("framing", "piece"),
    [
        ({"Content-Length": 200 * len(MEGABYTE)}, MEGABYTE),
        ({"Transfer-Encoding": "chunked"}, b"%x\r\n%b\r\n" % (len(MEGABYTE), MEGABYTE)),
    ],
    ids=["declared", "chunked"],
)
def test_a_browser_that_sends_it_all_first_gets_a_page_and_takes_no_memory(site, framing, piece):
    before = memory(site)
    link = begin(site, "POST /import/", MULTIPART | framing | {"Accept": "text/html"})
    for _ in range(200):
        link.sendall(piece)
    assert memory(site) - before < 20_000_000
    status, page = answer(link)
    assert status == 413
    assert "<h1>That was too much to send</h1>" in page
    assert TOO_LARGE in page


def test_uploads_wait_on_disk_and_an_address_has_only_so_many(site):
    def begin_upload(**headers):
        return begin(site, "POST /nowhere", {"Content-Length": 3 * len(MEGABYTE), **headers})

    def take_a_place():
        """Only the server's word shows that it has one, and that no later request will take it."""
        link = stack.enter_context(begin_upload(Expect="100-continue"))
        if link.recv(100).split()[1] == b"100":
            return link
        link.close()
        return None

    before = memory(site)
    with ExitStack() as stack:
        links = [wait_until(take_a_place) for _ in range(UPLOADS)]
        for link in links:
            link.sendall(3 * MEGABYTE[1:])
        assert not take_a_place()
        status, text = answer(begin_upload())
        assert (status, json.loads(text)["refused"]) == (429, "limit")
        assert Visitor(site.url).fetch("/").status == 200
        assert memory(site) - before < 20_000_000

        links.pop().close()
        wait_until(take_a_place).close()
        for link in links:
            link.sendall(b"end")
        assert {answer(link)[0] for link in links} == {404}


def test_uploads_that_were_answered_leave_no_memory_behind(site):
    body = b'--edge\r\nContent-Disposition: form-data; name="text"\r\n\r\n%b\r\n--edge--' % (
        3 * MEGABYTE
    )
    token = "a" * 32
    headers = {"Content-Length": len(body), "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    before, links = memory(site), []
    for _ in range(UPLOADS):
        links.append(begin(site, "POST /import/", MULTIPART | headers))
        links[-1].sendall(body)
    assert {answer(link)[0] for link in links} == {413, 429}
    assert memory(site) - before < UPLOADS * len(body) * 2 / 3


def test_a_paste_of_the_full_size_is_imported_however_it_is_spelt(site):
    page = Visitor(site.url).submit("/import/", {"text": "e5 e1".ljust(1024 * 1024, "\n")})
    assert page.url.endswith("/review/")


@pytest.mark.parametrize(
    ("target", "headers"),
    [
        ("GET /", {"Content-Type": "text/plain; charset*=nope''a"}),
        ("GET /", {"Content-Type": "text/plain; a*0=1; a*=2"}),
        ("GET /analysis/?moves=e5", {"Content-Type": "text/plain; charset=hex"}),
        ("GET /analysis/?moves=%ff", {"Content-Type": "text/plain; charset=idna"}),
        ("GET /history/?before=%00", {}),
        ("GET /play/%00/", {}),
    ],
)
def test_a_malformed_request_gets_the_400_page(site, target, headers):
    status, page = answer(begin(site, target, headers))
    assert status == 400
    assert "That request could not be read" in page
    assert "CAVE_ALLOWED_HOSTS" not in page


def test_a_malformed_part_of_a_form_gets_it_too(site):
    body = b'--edge\r\nContent-Disposition: form-data; name="a"; b*0=1; b*=2\r\n\r\n\r\n--edge--'
    headers = {"Content-Length": len(body), "Cookie": f"csrftoken={'a' * 32}"}
    link = begin(site, "POST /import/", MULTIPART | headers)
    link.sendall(body)
    assert answer(link)[0] == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"Content-Type": "text/plain; charset=ISO-8859-1"},
        {"Cookie": r'sessionid="a-session\000key"'},
        {"Daphne-Root-Path": "/elsewhere"},
        {"Daphne-Root-Path": "\xff"},
    ],
)
def test_an_odd_header_that_does_not_matter_is_ignored(site, headers):
    status, page = answer(begin(site, "GET /", headers))
    assert status == 200
    assert 'href="/lobby/"' in page
