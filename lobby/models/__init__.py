from lobby.models.challenge import Challenge, Closure, Kind
from lobby.models.chat import ChatLine, ChatMode, Membership, Removal, Room
from lobby.models.friendship import DeclinedFriendship, Friendship
from lobby.models.host import Alias, HostLink
from lobby.models.past import PastLine, PastMembership
from lobby.models.report import Report
from lobby.models.tournament import Entry, Pairing, Phase, Schedule, Tournament

__all__ = [
    "Alias",
    "Challenge",
    "ChatLine",
    "ChatMode",
    "Closure",
    "DeclinedFriendship",
    "Entry",
    "Friendship",
    "HostLink",
    "Kind",
    "Membership",
    "Pairing",
    "PastLine",
    "PastMembership",
    "Phase",
    "Removal",
    "Report",
    "Room",
    "Schedule",
    "Tournament",
]
