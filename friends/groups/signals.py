"""Each is sent once, in the transaction that made it true, with the groups locked."""

from django.dispatch import Signal

# With the `days`: everyone has finished each, or it closed and someone had.
days_decided = Signal()
# With the week's `monday`, and the `groups` in which anyone finished a day of it.
week_ended = Signal()
