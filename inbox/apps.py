from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class InboxConfig(AppConfig):
    name = "inbox"

    def ready(self) -> None:
        from common import due
        from inbox import alarms

        due.declare(alarms.DUE, alarms.ring_all_due)
        autodiscover_modules("messages")
