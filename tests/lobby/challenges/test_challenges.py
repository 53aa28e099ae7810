import pytest

from games.engine import Variant
from games.models import Block, Game, Offer, Player
from games.play.actions import finish, offers
from games.players.actions.merge import merge_guest
from games.players.actions.sanctions import ban
from lobby.challenges.actions import challenges, quick_match
from lobby.models import Challenge
from lobby.models.terms import Terms
from lobby.safety import actions as safety
from tests.factories import guest, online_game, refused
from tests.games.play.tables import with_both_there
from tests.lobby.factories import now, online, outcome_of, room_of


def challenge(challenger, opponent, **terms):
    return challenges.challenge_player(challenger.pk, opponent.pk, Terms(**terms), now())


@pytest.mark.parametrize("side", ["x", "o"])
def test_accepting_starts_the_game_on_the_terms_asked(ann, bob, side):
    made = challenge(ann, bob, side=side, clock="3+2", variant=Variant.MOST_BOARDS)
    game = challenges.accept(bob.pk, made.pk, now())
    assert game.seats_of(ann.pk) == [side]
    assert game.player_ids == {ann.pk, bob.pk}
    assert (game.time_control, game.variant, game.first_move_seconds) == ("3+2", "most-boards", 45)


@pytest.mark.parametrize(
    ("close", "why"),
    [
        (lambda c: challenges.decline(c.opponent_id, c.pk, now()), "was declined"),
        (lambda c: challenges.cancel(c.challenger_id, c.pk, now()), "was cancelled"),
        (lambda c: challenges.expire(now(121)), "has expired"),
        (lambda c: online_game(c.challenger), "another game began"),
    ],
)
def test_a_closed_challenge_says_why(ann, bob, close, why):
    made = challenge(ann, bob)
    close(made)
    with refused("closed", why):
        challenges.accept(bob.pk, made.pk, now())


def test_a_challenge_expires_without_the_sweeper_and_not_early(ann, bob):
    made = challenge(ann, bob)
    challenges.expire(now(60))
    assert outcome_of(made) == ""
    with refused("closed", "expired"):
        challenges.accept(bob.pk, made.pk, made.ends_at)


@pytest.mark.parametrize(
    ("action", "actor"),
    [
        (challenges.accept, "ann"),
        (challenges.accept, "cat"),
        (challenges.decline, "ann"),
        (challenges.decline, "cat"),
        (challenges.cancel, "bob"),
        (challenges.cancel, "cat"),
    ],
)
def test_nobody_acts_in_anothers_place(request, ann, bob, action, actor):
    made = challenge(ann, bob)
    with refused("not-found"):
        action(request.getfixturevalue(actor).pk, made.pk, now())
    assert outcome_of(made) == ""


def test_asking_again_changes_nothing_and_new_terms_replace_the_old(ann, bob):
    first = challenge(ann, bob)
    assert challenge(ann, bob) == first
    second = challenge(ann, bob, clock="")
    assert list(Challenge.objects.open(now())) == [second]


def test_only_a_free_player_who_is_online_can_be_challenged(ann, bob):
    with refused("not-allowed"):
        challenge(ann, ann)
    with refused("unavailable", "no longer online"):
        challenge(ann, guest())
    online_game(bob)
    with refused("already-playing", "Bob is already"):
        challenge(ann, bob)
    with refused("already-playing", "You are already"):
        challenge(bob, ann)


def test_a_challenge_waits_while_its_maker_is_offline(ann, bob):
    made = challenge(ann, bob)
    ann.connections.all().delete()
    with refused("unavailable", "Ann is offline"):
        challenges.accept(bob.pk, made.pk, now())
    assert outcome_of(made) == ""


def test_a_player_chooses_who_may_challenge(ann, bob, cat):
    room_of(ann, bob)
    from_mate, from_stranger = challenge(bob, ann), challenge(cat, ann)

    challenges.allow_challenges(ann.pk, Player.ChallengesFrom.ROOM_MATES, now())
    assert (outcome_of(from_mate), outcome_of(from_stranger)) == ("", "declined")
    with refused("unavailable", "not taking challenges"):
        challenge(cat, ann)

    challenges.allow_challenges(ann.pk, Player.ChallengesFrom.NOBODY, now())
    with refused("unavailable", "not taking challenges"):
        challenge(bob, ann)


def test_a_block_closes_and_stops_challenges_both_ways(ann, bob, cat):
    made = [challenge(ann, bob), challenge(bob, ann), challenge(cat, ann)]
    safety.set_block(ann.pk, bob.pk, Block.Kind.BLOCK, now())
    assert [outcome_of(c) for c in made] == ["cancelled", "declined", ""]
    for pair in (ann, bob), (bob, ann):
        with refused("unavailable"):
            challenge(*pair)


def test_five_challenges_may_be_open(ann):
    for number in range(5):
        challenge(ann, online(f"Player {number}"))
    with refused("limit", "5 challenges open"):
        challenges.invite(ann.pk, Terms(), now())


def test_challenging_and_cancelling_cannot_nag_for_ever(ann, bob):
    for _ in range(20):
        challenges.cancel(ann.pk, challenge(ann, bob).pk, now())
    with refused("limit", "20 challenges"):
        challenge(ann, bob)


def test_a_banned_player_cannot_challenge(ann, bob):
    ban(ann)
    with refused("banned"):
        challenge(ann, bob)


def test_a_guest_who_has_just_signed_in_acts_no_more(ann, bob, cat):
    merge_guest(ann, cat)
    with refused("try-again"):
        challenge(ann, bob)


def test_a_rematch_closes_all_but_invitations(ann, bob, cat):
    game = with_both_there(online_game(ann, bob, played="e5 e1"))
    finish.resign(game.pk, now(), ann.pk)
    made = [
        challenge(cat, ann),
        quick_match.seek(bob.pk, Terms(), now()),
        challenges.invite(ann.pk, Terms(), now()),
    ]
    offers.make_offer(game.pk, now(), ann.pk, Offer.REMATCH)
    offers.accept_offer(game.pk, now(), bob.pk, Offer.REMATCH)
    assert [outcome_of(c) for c in made] == ["superseded", "superseded", ""]


def test_an_invitation_outlives_its_owners_socket_and_waits_for_them(ann, bob):
    made = challenges.invite(ann.pk, Terms(), now())
    ann.connections.all().delete()
    hours_later = now(23 * 3600)
    challenges.expire(hours_later)
    assert challenges.accept(bob.pk, made.pk, hours_later).first_move_seconds == 300


def test_an_invitation_stays_open_when_it_cannot_be_taken(ann, bob):
    made = challenges.invite(ann.pk, Terms(), now())
    with refused("not-allowed"):
        challenges.accept(ann.pk, made.pk, now())
    online_game(ann)
    with refused("already-playing", "Ann is already"):
        challenges.accept(bob.pk, made.pk, now())
    assert (outcome_of(made), Game.objects.count()) == ("", 1)


def test_challenges_are_forgotten_a_week_after_they_end(ann, bob):
    challenge(ann, bob)
    invitation = challenges.invite(ann.pk, Terms(), now())
    challenges.delete_old_challenges(now(7.5 * 24 * 3600))
    assert list(Challenge.objects.all()) == [invitation]
