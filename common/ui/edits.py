"""An edit form carries what it showed, so that saving it undoes nothing done since."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.html import format_html

SHOWN = "shown"


@dataclass
class Edit:
    """`data` is the user's changes on top of what is stored now."""

    data: QueryDict
    # Of the fields that the user changed: what someone else has made of them meanwhile,
    overtaken: dict[str, str] = field(default_factory=dict)
    # and the labels of those that the form no longer has.
    fixed: list[str] = field(default_factory=list)


def as_shown(form: forms.Form) -> str:
    stored = msgspec.json.encode(_stored(form)).decode()
    return format_html('<input type="hidden" name="{}" value="{}">', SHOWN, stored)


def merge(form: forms.Form, sent: QueryDict) -> Edit:
    edit, stored = Edit(sent.copy()), _stored(form)
    try:
        shown = msgspec.json.decode(sent.get(SHOWN, ""), type=dict[str, str])
    except msgspec.DecodeError:
        # Not from a page, so all of it is meant.
        return edit
    for name, each in (form.base_fields | form.fields).items():
        typed = _text(each, each.widget.value_from_datadict(sent, form.files, name))
        changed = typed != shown.get(name, typed)
        if name not in stored:
            if changed:
                edit.fixed.append(str(each.label))
        elif not changed:
            edit.data[name] = stored[name]
        elif stored[name] not in (shown[name], typed):
            edit.overtaken[name] = _in_words(each, stored[name])
    return edit


def _stored(form: forms.Form) -> Mapping[str, str]:
    editable = form.fields.items()
    return {name: _text(f, form.initial[name]) for name, f in editable if name in form.initial}


def _text(each: forms.Field, value: Any) -> str:
    """As a browser would send it, but for its line endings."""
    if isinstance(each, forms.BooleanField):
        return "on" if value else ""
    value = each.prepare_value(value)
    if isinstance(each.widget, forms.DateTimeInput):
        value = each.widget.format_value(value)
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def _in_words(each: forms.Field, text: str) -> str:
    if isinstance(each, forms.DateTimeField):
        return text.replace("T", " ")
    labels = {str(value): str(label) for value, label in getattr(each, "choices", ())}
    return labels.get(text, text)
