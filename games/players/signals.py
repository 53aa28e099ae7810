"""What players tell the features above them. Each is sent inside the transaction."""

from django.dispatch import Signal

#: `guest` is about to become part of `account`, and both are locked. Drop what both have.
guest_merging = Signal()

#: `guest` became part of `account`, and both are locked. Move what the guest had.
guest_merged = Signal()

#: `player` will be deleted next, at `now`. Only this one comes before the transaction: delete in
#: steps whatever would hold up moves if it went in one.
player_about_to_leave = Signal()

#: `player` is about to be deleted, at `now`. Settle what a cascade would leave wrong.
player_leaving = Signal()

#: `player` is being banned, at `now`. Lock them, and take them out of what they share with others.
player_banned = Signal()

#: The player with `player_id` became `name`, at `now`. Raising RefusalError undoes that.
player_renamed = Signal()

#: A moderator has settled the name of the player with `player_id`, who is locked, at `now`.
#: Put it in place of any other that they go by.
name_reset = Signal()

#: The two with `player_ids` are about to meet. Raising RefusalError keeps them apart. A receiver
#: writes nothing, and returns by id any other names that they know each other by.
players_meeting = Signal()

#: The players with `player_ids` are about to be shown to `viewer_id`, which is None for a visitor
#: with no player. A receiver writes nothing, and returns the ids of those who must stay hidden.
players_shown = Signal()
