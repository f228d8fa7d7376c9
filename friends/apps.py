from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "friends"

    def ready(self) -> None:
        from common import due
        from courses import cards
        from friends.groups import closing, messages  # noqa: F401

        due.declare(closing.DUE, closing.close_all_due)
        cards.daily_progress.connect(closing.follow_player)
