"""Each is sent once, in the transaction that made it true, with the group locked."""

from django.dispatch import Signal

# With the `group` and the date, `day`: everyone has finished, or it closed and someone had.
day_decided = Signal()
# With the `group` and the week's `monday`, if anyone finished a day in it.
week_ended = Signal()
