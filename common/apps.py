from django.apps import AppConfig
from django.core import checks
from django.db.backends.signals import connection_created

from common import bulk, personal
from common.languages import alphabet, catalogues
from common.ui.routing import register_converters


class CommonConfig(AppConfig):
    name = "common"

    def ready(self) -> None:
        register_converters()
        checks.register(personal.check, checks.Tags.models)
        catalogues.compile_all()
        connection_created.connect(alphabet.teach_sqlite)
        connection_created.connect(bulk.allow_large_batches)
