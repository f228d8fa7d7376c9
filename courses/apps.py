from django.apps import AppConfig


class CoursesConfig(AppConfig):
    name = "courses"

    def ready(self) -> None:
        from common import due
        from courses import claims, closing
        from players.devices import signed_in

        signed_in.connect(claims.claim)
        due.declare(closing.DUE, closing.close_all_due)
