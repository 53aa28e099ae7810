"""The waits of things that a teacher and their pupils do."""

import re
from concurrent.futures import ThreadPoolExecutor

from tools.bench.waits.site import Browser

NAMES = [f"Pupil {number}" for number in range(40)]
REGISTER = "Surname\tFirst name\n" + "".join(f"Abel\t{name}\n" for name in NAMES)


async def new_class(site):
    teacher = site.teacher
    pupils = teacher.submit("make", "/classes/", {"name": "6A"})
    page = pupils.removesuffix("pupils/")
    teacher.post("read a register", pupils, {"names": REGISTER})
    sheet = teacher.submit("add 40 pupils", pupils, {"names": "\n".join(NAMES), "checked": ""})
    pupil = f"{pupils}{sheet.split('=')[-1]}/"
    teacher.submit("rename a pupil", pupil, {"do": "rename", "name": "Sam"})
    card = re.search(r'name="card" value="(\w+)"', teacher.get(None, pupil).text)[1]
    teacher.submit("replace a card", pupil, {"do": "replace", "card": card})
    teacher.submit("delete a pupil", pupil, {"do": "delete"})
    teacher.submit("set a task", page, {"do": "task", "task": "lesson:sending"})
    teacher.submit("save", f"{page}settings/", {"do": "save", "name": "6B", "chat": "off"})
    for action in "sign-out", "archive", "restore", "delete":
        teacher.submit(action, f"{page}settings/", {"do": action})


async def lesson_of_a_class(site):
    code, tablet = site.facts.class_code, Browser(site)
    page = tablet.submit("sign in with a card", "/card/", {"card": site.facts.cards[1]})
    site.teacher.submit("step in", page, {"do": "enter"})
    async with site.teacher.lobby("teacher's socket") as own:
        await own.do("step out", "step-out", room=code)
    async with tablet.lobby("pupil's socket", "/ws/calls/") as calls:
        with site.timing("from the tap to the call"):
            tournament = site.teacher.submit("start a tournament", page, {"do": "start"})
            await calls.line.next("state", lambda state: state["class_calls"])
    tablet.submit("join", tournament, {"do": "join"})
    site.teacher.submit(None, tournament, {"do": "end"})
    tablet.submit("sign out", "/card/sign-out/")


async def cards_for_a_class_of_40(site):
    """From one address, until the last of them has their class's page."""

    def sign_in(card):
        tablet = Browser(site)
        tablet.get(None, "/card/")
        tablet.get(None, tablet.submit(None, "/card/", {"card": card}))

    with ThreadPoolExecutor(len(site.facts.cards)) as threads, site.timing("all sign in"):
        list(threads.map(sign_in, site.facts.cards))


CLASS_ACTIONS = [new_class, cards_for_a_class_of_40, lesson_of_a_class]
