"""What reviews tell the parts above them."""

from django.dispatch import Signal

#: A review has its last move. Sent inside that transaction, with `game`, `moves` and `now`.
#: A newer reviewer goes over the same game again, so a receiver must be safe to repeat.
review_finished = Signal()
