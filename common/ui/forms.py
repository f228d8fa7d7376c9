"""Forms that render in the house style and show a service's refusal beside the right field."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from common.errors import NotFound, Refusal
from common.text import isolate
from common.ui import edits

# Characters in a field of one line, far above what any service accepts.
LONGEST_LINE = 2000

_REFUSED = "golf.form_refused"


class Renderer(TemplatesSetting):
    form_template_name = "common/form.html"
    field_template_name = "common/field.html"


class Form(forms.Form):
    # Said when a field that the user changed has since been taken off the form.
    why_fixed: StrOrPromise = ""

    def __init__(
        self,
        request: HttpRequest,
        *,
        bound: bool = True,
        editing: dict[str, Any] | None = None,
        **options: Any,
    ) -> None:
        """Bound to the request when it is a POST, unless that was another form's on the page.

        `editing` is what is stored now. A field that the user left as it was shown takes that.
        """
        self._editing = editing is not None
        options.setdefault("initial", editing)
        posted = bound and request.method == "POST"
        data, files = (request.POST, request.FILES) if posted else (None, None)
        super().__init__(data, files, label_suffix="", **options)
        self._request = request

    def as_shown(self) -> str:
        """`{{ form }}` includes it. A page that lays out an edit form's fields itself must too."""
        return edits.as_shown(self) if self._editing else ""

    def page(
        self, heading: str, button: str, template: str = "common/form_page.html", **context: Any
    ) -> HttpResponse:
        """A page of this form alone. It may have an `intro`, a way `back`, and be a `danger`."""
        context |= {"form": self, "heading": heading, "button": button}
        return render(self._request, template, context)

    def full_clean(self) -> None:
        if not (self._editing and isinstance(self.data, QueryDict)):
            return self._clean_within_limits()
        edit = edits.merge(self, self.data)
        self.data = edit.data
        self._clean_within_limits()
        for name, now in edit.overtaken.items():
            message = _(
                "Not saved: this became “%(now)s” while the page was open. "
                "Save again to replace it."
            )
            self.add_error(name, message % {"now": isolate(now)})
        if edit.fixed:
            message = _("Not saved: you can no longer change %(fields)s. Save again for the rest.")
            self.add_error(None, f"{self.why_fixed} {message % {'fields': ', '.join(edit.fixed)}}")

    def _clean_within_limits(self) -> None:
        """Overlong lines are set aside first, so that no validator works on them."""
        overlong = [
            name
            for name, field in self.fields.items()
            if not isinstance(field.widget, forms.Textarea | forms.HiddenInput)
            and len(self.data.get(self.add_prefix(name), "")) > LONGEST_LINE
        ]
        if overlong and isinstance(self.data, QueryDict):
            self.data = data = self.data.copy()
            for name in overlong:
                data[self.add_prefix(name)] = ""
        super().full_clean()
        for name in overlong:
            self.errors.pop(name, None)
            self.add_error(name, _("That is far too long."))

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
        request.META[_REFUSED] = True
        messages.error(request, refusal.message)


def was_refused(request: HttpRequest) -> bool:
    return _REFUSED in request.META


class Options(forms.RadioSelect):
    """Radio buttons, each with a sentence that explains it."""

    template_name = "common/options.html"


def options_field(
    label: StrOrPromise, explained: Mapping[Any, tuple[StrOrPromise, StrOrPromise]], default: str
) -> forms.Field:
    """`explained` maps each value to its title and its sentence."""
    choices = [(str(value), Explained(*texts)) for value, texts in explained.items()]
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        initial=default,
        empty_value=default,
        required=False,
        widget=Options,
    )


class Explained:
    def __init__(self, title: StrOrPromise, sentence: StrOrPromise) -> None:
        self.title = title
        self.sentence = sentence

    def __str__(self) -> str:
        return str(self.title)


def text_field(
    label: StrOrPromise, *, autocomplete: str = "off", **options: Any
) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": autocomplete, "dir": "auto"})
    return forms.CharField(label=label, widget=widget, **options)
