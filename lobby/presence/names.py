"""What a room calls people whose names look alike, and who could not be given a number.

They are look-alike accounts, room-mates who kept such names, and authors who have left.
"""

from collections.abc import Iterable
from itertools import count

from games.base.lookalikes import skeleton
from lobby.protocol import Person


def with_distinct_names(people: Iterable[Person]) -> dict[int, Person]:
    """The people by id. The first with a name keeps it, and the next is "Name (2)"."""
    labelled: dict[int, Person] = {}
    used = set()
    for person in people:
        if person.id in labelled:
            continue
        label, numbers = person.name, count(2)
        while skeleton(label) in used:
            label = f"{person.name} ({next(numbers)})"
        used.add(skeleton(label))
        labelled[person.id] = Person(person.id, label)
    return labelled
