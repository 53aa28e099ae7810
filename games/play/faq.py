from django.utils.translation import gettext as _

from games.players.sign_in_methods import has_google, has_passwords


def questions_and_answers(site_name: str) -> list[tuple[str, str]]:
    """The game page's FAQ, as plain text, because search engines are given the same words."""
    as_a_guest = _("No. You can play the computer, a friend or anyone online as a guest.")
    return [
        (
            _("Is Ultimate Tic-Tac-Toe free to play?"),
            _("Yes. Everything at %(site)s is free, with no adverts and nothing to download.")
            % {"site": site_name},
        ),
        (
            _("Can I play against the computer?"),
            _(
                "Yes, as twelve opponents: from Snail at level 1, which a child can beat, to "
                "Dragon at level 5, which taught itself by playing against itself. Or choose Match "
                "me, which finds your level and plays at it. Take X or O. Hints and undo are free."
            ),
        ),
        (
            _("How do I play a friend online?"),
            _(
                "Open the lobby, press Play a friend, and send them the link. "
                "To find each other quickly, create "
                "a chat room and share its code, or add each other as friends. Friends and "
                "room-mates are listed first and can type freely to each other. Everyone else "
                "chats in preset phrases. If you cannot be online together, choose 1, 3 or 7 days "
                "per move: the home page lists the games in which it is your turn, and you can "
                "ask to be notified."
            ),
        ),
        (
            _("Does it work on a phone or a tablet?"),
            _(
                "Yes, upright or sideways. After one visit, the computer, two-player games, "
                "lessons and puzzles all work with no connection."
            ),
        ),
        (_("Do I need an account?"), f"{as_a_guest} {_about_accounts()}"),
    ]


def _about_accounts() -> str:
    if has_google() and has_passwords():
        return _(
            "Signing in with Google or a username and password is optional: it adds a saved "
            "history that you can review on any device, and a place on the leaderboards."
        )
    if has_google():
        return _(
            "Signing in with Google is optional: it adds a saved history that you can review on "
            "any device, and a place on the leaderboards."
        )
    if has_passwords():
        return _(
            "Signing in with a username and password is optional: it adds a saved history that "
            "you can review on any device, and a place on the leaderboards."
        )
    return _("This site has no accounts: your games are saved for the browser that you play in.")
