from django.contrib.auth.models import Permission
from django.urls import reverse

from games.models import Block, Player
from games.players.actions.naming import lock_and_rename
from lobby.chat import actions as chat
from lobby.models import Report
from lobby.rooms.actions import rooms
from lobby.safety import actions as safety
from tests.factories import online_game, refused
from tests.lobby.factories import now, room_of

REPORTS = "/admin/lobby/report/"


def report(reporter, reported, note=""):
    return safety.report(reporter.pk, reported.pk, Report.Reason.MESSAGES, note, now())


def test_a_report_copies_only_what_passed_between_the_two(ann, bob, cat):
    shared, private, game = room_of(ann, bob, cat), room_of(bob, cat), online_game(ann, bob)
    for player, where, text in [
        (bob, shared, "insult"),
        (cat, shared, "a bystander"),
        (ann, shared, "stop it"),
        (ann, room_of(ann), "elsewhere"),
        (bob, private, "in private"),
        (bob, game, "another insult"),
    ]:
        chat.say(player.pk, where.pk, text, now())
    report(ann, bob)
    lock_and_rename(bob.pk, "Innocent")
    for player in ann, bob, cat:
        rooms.leave_room(player.pk, shared.code)

    stored = Report.objects.get()
    assert stored.reported_name == "Bob"
    assert [(line["name"], line["text"]) for line in stored.messages] == [
        ("Bob", "insult"),
        ("Ann", "stop it"),
        ("Bob", "another insult"),
    ]


def test_reports_are_limited(ann, bob):
    with refused("not-found"):
        report(ann, ann)
    with refused("bad-text"):
        report(ann, bob, "a" * 501)
    for _ in range(10):
        report(ann, bob)
    with refused("limit", "10 reports"):
        report(ann, bob)


def test_a_moderator_reads_the_messages_as_text_and_bans(admin_client, ann, bob):
    chat.say(bob.pk, room_of(ann, bob).code, "<script>boo</script>", now())
    made = report(ann, bob)
    page = admin_client.get(reverse("admin:lobby_report_change", args=[made.pk])).text
    assert "<td>&lt;script&gt;boo&lt;/script&gt;</td>" in page

    action = {"action": "ban_reported", "_selected_action": made.pk}
    assert "Players banned: 1." in admin_client.post(REPORTS, action, follow=True).text
    assert list(Player.objects.filter(banned=True)) == [bob]
    assert bob.connections.get().revoked
    assert Report.objects.get().handled


def test_handling_reports_does_not_confer_the_right_to_ban(client, django_user_model, ann, bob):
    clerk = django_user_model.objects.create(username="clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="change_report"))
    client.force_login(clerk)
    made = report(ann, bob)
    for action in "ban_reported", "dismiss":
        client.post(REPORTS, {"action": action, "_selected_action": made.pk})
    assert Report.objects.get().handled
    assert not Player.objects.filter(banned=True).exists()


def test_a_full_list_of_blocks_can_still_be_changed(ann, bob, cat):
    strangers = Player.objects.bulk_create(Player(name="Stranger") for _ in range(199))
    Block.objects.bulk_create(Block(player=ann, target=s, kind="mute") for s in strangers)
    safety.set_block(ann.pk, bob.pk, Block.Kind.MUTE, now())
    with refused("limit", "200 players"):
        safety.set_block(ann.pk, cat.pk, Block.Kind.MUTE, now())
    safety.set_block(ann.pk, bob.pk, Block.Kind.BLOCK, now())
    safety.set_block(ann.pk, bob.pk, None, now())
    safety.set_block(ann.pk, cat.pk, Block.Kind.MUTE, now())
    assert ann.blocks.filter(target=cat).exists()
