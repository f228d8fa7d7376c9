"""The course form, and the fields that an event's form shares with it."""

from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from common import wording
from common.errors import Refusal
from common.ui.forms import Form, options_field, text_field
from golfengine import Rules, Undo
from golfengine.scoring.par import HOLES, SHORT_HOLES
from golfengine.solver.ratings import Difficulty

_title, _summary = lazy(wording.title, str), lazy(wording.summary, str)

_LENGTHS = {SHORT_HOLES: (_("Three holes"), ""), HOLES: (_("Nine holes"), "")}


def rules_field(default: Rules, label: StrOrPromise = "") -> forms.Field:
    explained = {rules: (_title(rules), _summary(rules)) for rules in Rules}
    return options_field(label or _("Rules"), explained, default)


def undo_field(default: Undo, label: StrOrPromise = "") -> forms.Field:
    explained = {undo: (_title(undo), _summary(undo)) for undo in Undo}
    return options_field(
        label or pgettext_lazy("the rule on taking moves back", "Undo"), explained, default
    )


def hints_field(default: bool) -> forms.Field:
    help_text = _("The longest run that the visible cards allow.")
    return forms.BooleanField(
        label=_("Hints"), required=False, initial=default, help_text=help_text
    )


def deals_field(label: StrOrPromise, help_text: StrOrPromise) -> forms.Field:
    widget = forms.Textarea({"rows": 2, "autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(label=label, required=False, help_text=help_text, widget=widget)


def difficulty_field() -> forms.Field:
    choices = [
        ("", pgettext_lazy("difficulty", "Any")),
        *((level.value, _title(level)) for level in Difficulty),
    ]
    return forms.ChoiceField(label=_("Difficulty"), choices=choices, required=False)


def clearable_field() -> forms.Field:
    return forms.BooleanField(label=_("Every hole can be cleared"), required=False)


def check_pick(data: dict[str, Any]) -> None:
    """Typed numbers leave nothing to pick, so a wish about the pick could not be met."""
    if data["deals"] and data["difficulty"]:
        message = _("A difficulty needs us to pick the holes. Clear these numbers, or choose Any.")
        raise Refusal("bad_deals", str(message), field="deals")
    if data["deals"] and data["clearable"]:
        message = _(
            "“Every hole can be cleared” needs us to pick the holes. "
            "Clear these numbers, or untick it."
        )
        raise Refusal("bad_deals", str(message), field="deals")


class CourseNameForm(Form):
    name = text_field(_("Course name"))


class CourseForm(Form):
    name = text_field(_("Course name (optional)"), required=False)
    holes = options_field(_("Holes"), _LENGTHS, str(HOLES))
    rules = rules_field(Rules.QUEENS)
    undo = undo_field(Undo.FAIR)
    hints = hints_field(True)
    difficulty = difficulty_field()
    clearable = clearable_field()
    deals = deals_field(_("Nine deal numbers"), _("Such as 7 42 617 … or 1-9. Empty picks nine."))
    together = forms.BooleanField(required=False)  # the second button

    def terms(self) -> dict[str, Any]:
        """As `share_course` takes them."""
        data = self.cleaned_data
        check_pick(data)
        return data | {
            "name": data["name"] or None,
            "deals": data["deals"] or None,
            "holes": int(data["holes"]),
            "rules": Rules(data["rules"]),
            "undo": Undo(data["undo"]),
            "difficulty": Difficulty(data["difficulty"]) if data["difficulty"] else None,
        }
