from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class CoursesConfig(AppConfig):
    name = "courses"

    def ready(self) -> None:
        from common import due
        from courses import claims, closing

        user_logged_in.connect(claims.claim)
        due.declare(closing.DUE, closing.close_all_due)
