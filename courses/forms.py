"""The course form, and the fields that an event's form shares with it."""

from typing import Any

from django import forms

from common.ui.forms import Form, options_field, text_field
from golfengine import Rules, Undo
from golfengine.solver.ratings import Difficulty

_UNDO_TITLES = {Undo.FREE: "Free undo", Undo.FAIR: "Fair undo", Undo.NONE: "No undo"}


def rules_field(default: Rules, label: str = "Rules") -> forms.Field:
    explained = {rules: (rules.capitalize(), rules.summary) for rules in Rules}
    return options_field(label, explained, default)


def undo_field(default: Undo, label: str = "Undo") -> forms.Field:
    explained = {undo: (_UNDO_TITLES[undo], undo.summary) for undo in Undo}
    return options_field(label, explained, default)


def hints_field(default: bool) -> forms.Field:
    help_text = "The longest run that the visible cards allow."
    return forms.BooleanField(label="Hints", required=False, initial=default, help_text=help_text)


def deals_field(label: str, help_text: str) -> forms.Field:
    widget = forms.Textarea({"rows": 2, "autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(label=label, required=False, help_text=help_text, widget=widget)


def difficulty_field() -> forms.Field:
    choices = [("", "Any"), *((level.value, level.capitalize()) for level in Difficulty)]
    return forms.ChoiceField(label="Difficulty", choices=choices, required=False)


def clearable_field() -> forms.Field:
    return forms.BooleanField(label="Every hole can be cleared", required=False)


def terms_from(data: dict[str, Any]) -> dict[str, Any]:
    """The fields above, as the services take them."""
    return {
        "deals": data["deals"] or None,
        "rules": Rules(data["rules"]),
        "undo": Undo(data["undo"]),
        "hints": data["hints"],
        "difficulty": Difficulty(data["difficulty"]) if data["difficulty"] else None,
        "clearable": data["clearable"],
    }


class CourseNameForm(Form):
    name = text_field("Course name")


class CourseForm(CourseNameForm):
    deals = deals_field(
        "Nine deal numbers", "Such as 7 42 617 … or 1-9. No favourites? Press “Pick for me”."
    )
    difficulty = difficulty_field()
    clearable = clearable_field()
    rules = rules_field(Rules.STRICT)
    undo = undo_field(Undo.FREE)
    hints = hints_field(True)
