from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "friends"

    def ready(self) -> None:
        from courses import closing
        from friends.groups import results

        closing.at_close(results.store_everywhere)
