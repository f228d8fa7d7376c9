from django.apps import AppConfig

from common.languages import catalogues
from common.ui.routing import register_converters


class CommonConfig(AppConfig):
    name = "common"

    def ready(self) -> None:
        register_converters()
        catalogues.compile_all()
