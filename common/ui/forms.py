"""Forms that render in the house style and show a service's refusal beside the right field."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from common.errors import NotFound, Refusal


class Renderer(TemplatesSetting):
    form_template_name = "common/form.html"
    field_template_name = "common/field.html"


class Form(forms.Form):
    def __init__(self, request: HttpRequest, *, bound: bool = True, **options: Any) -> None:
        """Bound to the request when it is a POST, unless that was another form's on the page."""
        posted = bound and request.method == "POST"
        data, files = (request.POST, request.FILES) if posted else (None, None)
        super().__init__(data, files, label_suffix="", **options)

    @contextmanager
    def showing_refusals(self) -> Iterator[dict[str, Any]]:
        """Yields the cleaned data. After a refusal the view carries on and shows the form again."""
        try:
            yield self.cleaned_data
        except NotFound:
            raise
        except Refusal as refusal:
            self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)


@contextmanager
def flashing_refusals(request: HttpRequest) -> Iterator[None]:
    """For a button with no form to go back to: the refusal heads the next page."""
    try:
        yield
    except NotFound:
        raise
    except Refusal as refusal:
        messages.error(request, refusal.message)


class Options(forms.RadioSelect):
    """Radio buttons, each with a sentence that explains it."""

    template_name = "common/options.html"


def options_field(
    label: str, explained: Mapping[Any, tuple[str, str]], default: str
) -> forms.Field:
    """`explained` maps each value to its title and its sentence."""
    choices = [(str(value), _Explained(*texts)) for value, texts in explained.items()]
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        initial=default,
        empty_value=default,
        required=False,
        widget=Options,
    )


class _Explained:
    def __init__(self, title: str, sentence: str) -> None:
        self.title = title
        self.sentence = sentence


def text_field(label: str, *, autocomplete: str = "off", **options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": autocomplete, "dir": "auto"})
    return forms.CharField(label=label, widget=widget, **options)
