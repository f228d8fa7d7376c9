from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import locking
        from clubs.knockouts import advancing
        from common import due
        from courses import closing

        closing.at_close(locking.settle_event)
        due.declare(advancing.BEHIND, locking.advance_knockouts)
