from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import locking
        from courses import closing

        closing.at_close(locking.settle_event)
