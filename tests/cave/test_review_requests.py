import asyncio

from cave.server.review_requests import ReviewsInTurn


async def test_reviews_take_turns_by_address_and_hold_up_nothing_else():
    begun, may_end = [], asyncio.Event()

    async def django(scope, receive, send):
        begun.append(scope["name"])
        await may_end.wait()

    site = ReviewsInTurn(django)

    def request(name, method, path, address="192.0.2.1"):
        scope = {"name": name, "method": method, "path": path, "client": (address, 1)}
        return asyncio.create_task(site(scope, None, None))

    requests = [
        *(request(f"class {n}", "GET", "/play/a/review/") for n in range(3)),
        request("other", "GET", "/play/b/review/", "192.0.2.2"),
        request("ask", "POST", "/play/a/review/progress/"),
        request("game", "GET", "/play/a/"),
    ]
    await asyncio.sleep(0)  # each runs until it has to wait
    assert begun == ["class 0", "game"]
    may_end.set()
    await asyncio.gather(*requests)
    assert begun[2:] == ["other", "ask", "class 1", "class 2"]
