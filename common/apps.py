from django.apps import AppConfig
from django.db.backends.signals import connection_created

from common.languages import alphabet, catalogues
from common.ui.routing import register_converters


class CommonConfig(AppConfig):
    name = "common"

    def ready(self) -> None:
        register_converters()
        catalogues.compile_all()
        connection_created.connect(alphabet.teach_sqlite)
