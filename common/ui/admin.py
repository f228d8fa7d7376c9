"""The base of every admin screen."""

from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest


class HostAdmin(admin.ModelAdmin[Any]):
    """Shows only the listed fields and edits only the `editable` ones.

    Adding and deleting belong to the services, which keep scores and boards whole.
    """

    editable: list[str] = []

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        return [str(name) for name in self.fields or () if name not in self.editable]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter like ?deal_numbers__startswith=4 would spell out a sealed course bit by bit.
        return lookup.split("__")[0] in self.list_filter

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        # So that `changed_data` is judged against what the page showed.
        from_a_page = request.method != "POST" or f"initial-{db_field.name}" in request.POST
        options["show_hidden_initial"] = from_a_page
        return super().formfield_for_dbfield(db_field, request, **options)

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        # Saving every field could write an old log over a move stored since the page was read.
        obj.save(update_fields=form.changed_data)
