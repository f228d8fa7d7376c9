"""Every form and address, given what a clumsy or curious visitor might: nothing gives a 500.

A request that works is spoiled in one field at a time, so that the others let it past the form.
"""

from unittest.mock import patch

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from tests.support.attempts import attempt, filled_in

MARKUP = "<b>x</b>"
TEXT = ["", "\0", MARKUP, "\u202e²", "x" * 5000, "-1", "9" * 30]
NUMBERS = ["", "0", "-1", "9" * 30, "²"]
MOMENTS = ["", "0001-01-01T00:00", "9999-12-31T23:59", "2031-03-30T01:30"]
BY_TYPE = {"number": NUMBERS, "datetime-local": MOMENTS, "date": ["", "0001-01-01", "9999-12-31"]}
BY_TYPE |= {"radio": ["\0"], "checkbox": ["\0"], "select": ["\0", "9" * 30], "file": ["x"]}


def awkward_for(name, value, types):
    if name in ("opens", "closes"):
        return MOMENTS
    if name == "clearable":
        return []  # any value ticks it, and the designer then searches for seconds
    return BY_TYPE.get(types.get(name), NUMBERS if isinstance(value, int) else TEXT)


def check(tried, *place):
    assert tried.status < 500, place
    if "html" in tried.response.get("Content-Type", ""):
        assert MARKUP not in tried.text, place


def working_post(world, rule):
    # The owner has the most to show, and only a visitor is asked for a name.
    for role in sorted(rule.posters, key=lambda role: (role != "nobody", role != "owner", role)):
        data, types = filled_in(rule, "" if rule.method else attempt(world, rule, role, "GET").text)
        if attempt(world, rule, role, rule.method or "POST", data).worked(rule):
            return role, data, types
    raise AssertionError(f"{rule.route} worked for nobody")


def test_one_awkward_field_at_a_time(rules_and_world):
    rules, world = rules_and_world
    for rule in (rule for rule in rules if rule.post is not None):
        role, data, types = working_post(world, rule)
        for name in data | types:
            for value in awkward_for(name, data.get(name), types):
                spoiled, verb = data | {name: value}, rule.method or "POST"
                tried = attempt(world, rule, role, verb, spoiled, follow=value == MARKUP)
                check(tried, rule.route, name, value[:20])
                if (name, value) == ("name", MARKUP):
                    assert tried.worked(rule), f"{rule.route} never got past its form"


def query_names(world, rule, role):
    """What the view looks for after the question mark."""
    names = set()

    def noting(method):
        def note(query, name, *more, **options):
            names.add(name)
            return getattr(MultiValueDict, method)(query, name, *more, **options)

        return note

    spies = {method: noting(method) for method in ("__getitem__", "__contains__", "getlist")}
    with patch.multiple(QueryDict, **spies):
        attempt(world, rule, role, "GET")
    return sorted(names)


def test_one_awkward_query_at_a_time(rules_and_world):
    rules, world = rules_and_world
    for rule in {rule.route: rule for rule in rules if rule.method in ("", "GET")}.values():
        role = "owner" if "owner" in rule.who else min(rule.who)
        names = query_names(world, rule, role)
        assert rule.route != "/history/" or "page" in names
        for name in names:
            for value in [*TEXT[1:], "0001-01-01", "9999-12"]:
                tried = attempt(world, rule, role, "GET", {name: value})
                check(tried, rule.route, name, value[:20])
