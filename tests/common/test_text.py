import pytest

from common.errors import Refusal
from common.text import clean, name_key


@pytest.mark.parametrize(
    "name", ["Zoë", "李雷", "محمد", "می\u200cخواهم", "👩\u200d🌾", "<b>x</b>", "=1+1"]
)
def test_any_script_is_kept_as_typed(name):
    assert clean(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ann \t\n Lee ", "Ann Lee"),
        ("Ann\u202eeeL", "AnneeL"),
        ("A\0n\ud800n", "Ann"),
        ("Zoe\u0308", "Zoë"),
        ("Ann\u00a0Lee", "Ann Lee"),
    ],
)
def test_what_would_disturb_a_page_is_dropped(typed, kept):
    assert clean(typed) == kept


@pytest.mark.parametrize("typed", ["", "  ", "\u200b", "\u3164", "\u200d", "\u0301"])
def test_an_invisible_name_is_no_name(typed):
    with pytest.raises(Refusal, match="give a name"):
        clean(typed)


@pytest.mark.parametrize("length", [41, 3_000_000])
def test_a_long_name_is_refused_with_the_limit(length):
    with pytest.raises(Refusal, match="at most 40"):
        clean("x" * length)


@pytest.mark.parametrize("other", ["ZOË O'NEIL", "zoe\u0308  o’neil", "Ｚｏë O'Neil", "ZoëO'Neil"])
def test_names_match_whatever_the_case_spacing_or_form(other):
    assert name_key(other) == name_key("Zoë O'Neil") != name_key("Zoe O'Neil")
