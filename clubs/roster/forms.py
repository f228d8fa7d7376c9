"""The form that takes a roster, and the choices on its preview."""

from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy, pgettext, pgettext_lazy

from clubs.roster.columns import Layout
from clubs.roster.headings import HEADER_WITHIN
from clubs.roster.reading import Choices, Reading
from clubs.roster.rows import MAX_COLUMNS, column_letter
from common.text import isolate
from common.ui.forms import Form

_SALT = "clubs.roster"
_PARTS = ("column_1", "column_2", "column_3")
_ENCODINGS = {
    "": gettext_lazy("Best guess"),
    "utf-8": gettext_lazy("Unicode (UTF-8)"),
    "cp1252": gettext_lazy("Western (Windows-1252)"),
    "mac_roman": gettext_lazy("Western (Mac Roman)"),
    "cp850": gettext_lazy("Western (MS-DOS)"),
    "cp1250": gettext_lazy("Central European (Windows-1250)"),
    "cp1257": gettext_lazy("Baltic (Windows-1257)"),
    "cp1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "cp1253": gettext_lazy("Greek (Windows-1253)"),
    "cp1254": gettext_lazy("Turkish (Windows-1254)"),
    "cp1255": gettext_lazy("Hebrew (Windows-1255)"),
    "cp1256": gettext_lazy("Arabic (Windows-1256)"),
    "cp932": gettext_lazy("Japanese (Shift JIS)"),
    "gb18030": gettext_lazy("Simplified Chinese (GB 18030)"),
    "cp950": gettext_lazy("Traditional Chinese (Big5)"),
    "cp949": gettext_lazy("Korean (Windows-949)"),
}
_SEPARATORS = {
    "": gettext_lazy("Best guess"),
    ",": gettext_lazy("Commas"),
    ";": gettext_lazy("Semicolons"),
    "|": pgettext_lazy("the | character", "Bars"),
    "\t": gettext_lazy("Tabs, or one name a line"),
}


class RosterForm(Form):
    names = forms.CharField(
        label=gettext_lazy("Paste names"),
        required=False,
        strip=False,
        help_text=gettext_lazy("One a line, or cells copied from a spreadsheet."),
        widget=forms.Textarea({"rows": 7}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"),
        required=False,
        allow_empty_file=True,
        help_text=gettext_lazy("CSV, Excel (.xlsx) or contacts (.vcf), up to 5,000 names."),
    )


def _column_field(label: Any) -> forms.Field:
    return forms.IntegerField(
        label=label, required=False, min_value=0, max_value=MAX_COLUMNS - 1, widget=forms.Select
    )


class PreviewForm(Form):
    """It carries the file itself, so that nothing is stored until names are added."""

    source = forms.CharField(widget=forms.HiddenInput)
    # The sheet, encoding and separator of the table that the header and columns were chosen in.
    table = forms.JSONField(required=False, widget=forms.HiddenInput)
    sheet = forms.CharField(
        label=gettext_lazy("Sheet"), required=False, strip=False, widget=forms.Select
    )
    header = forms.IntegerField(
        label=gettext_lazy("Header row"), required=False, min_value=0, widget=forms.Select
    )
    column_1 = _column_field(gettext_lazy("Name column"))
    column_2 = _column_field(gettext_lazy("Second part of the name"))
    column_3 = _column_field(gettext_lazy("Third part of the name"))
    encoding = forms.ChoiceField(
        label=gettext_lazy("Encoding"), required=False, choices=list(_ENCODINGS.items())
    )
    separator = forms.ChoiceField(
        label=gettext_lazy("Between cells"), required=False, choices=list(_SEPARATORS.items())
    )

    def clean_source(self) -> bytes:
        try:
            return str(signing.loads(self.cleaned_data["source"], salt=_SALT)).encode("latin-1")
        except signing.BadSignature:
            raise forms.ValidationError(gettext("Please choose the file again.")) from None

    def choices(self) -> Choices:
        data = self.cleaned_data
        table = [data["encoding"], data["separator"], data["sheet"]]
        columns = tuple(dict.fromkeys(data[part] for part in _PARTS if data[part] is not None))
        # Another table is guessed afresh.
        chosen = columns and data["table"] == table
        layout = Layout(data["header"] or 0, columns) if chosen else None
        return Choices(data["encoding"], data["separator"], data["sheet"], layout)

    @classmethod
    def showing(
        cls, request: HttpRequest, source: bytes, choices: Choices, reading: Reading
    ) -> "PreviewForm":
        initial = {
            "source": signing.dumps(source.decode("latin-1"), salt=_SALT, compress=True),
            "table": [choices.encoding, choices.separator, reading.sheet],
            "encoding": choices.encoding,
            "separator": choices.separator,
            "sheet": reading.sheet,
            "header": reading.layout.header,
            **dict(zip(_PARTS, reading.layout.columns, strict=False)),
        }
        form = cls(request, bound=False, initial=initial)
        columns = _column_options(reading)
        options = {
            "sheet": [(title, title) for title in reading.sheets],
            "header": _header_options(reading),
            "column_1": columns,
            **{part: [("", pgettext("column", "None")), *columns] for part in _PARTS[1:]},
        }
        for name, offered in options.items():
            form.fields[name].widget.choices = offered
        return form


def _header_options(reading: Reading) -> list[tuple[Any, str]]:
    rows = [outcome.row for outcome in reading.outcomes]
    top = [row for row in rows[:HEADER_WITHIN] if row.number < rows[-1].number]
    label = gettext("Row %(row)s: %(text)s")
    return [(0, pgettext("row", "None"))] + [
        (row.number, label % {"row": row.number, "text": isolate(", ".join(row.filled)[:40])})
        for row in top
    ]


def _column_options(reading: Reading) -> list[tuple[Any, str]]:
    rows = [each.row for each in reading.outcomes if each.row.number >= reading.layout.header]
    label = gettext("%(letter)s: %(text)s")
    options: list[tuple[Any, str]] = []
    for index in range(reading.width):
        sample = next((row.at(index) for row in rows if row.at(index)), "")
        parts = {"letter": column_letter(index), "text": isolate(sample[:30])}
        options.append((index, label % parts))
    return options
