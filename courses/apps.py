from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class CoursesConfig(AppConfig):
    name = "courses"

    def ready(self) -> None:
        from courses import claims

        user_logged_in.connect(claims.claim)
