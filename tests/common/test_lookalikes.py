import pytest

from common.lookalikes import Names


@pytest.mark.parametrize(
    ("taken", "other"),
    [
        ("Alan Hill", "AIan Hill"),
        ("Alan Hill", "aIan hiII"),
        ("Alan Hill", "A1an Hill"),
        ("Alan Hill", "\u0410lan Hill"),
        ("Alan Hill", "Alan \u041dill"),
        ("Alan Hill", "Alan Hill\u034f"),
        ("Alan Hill", "Al\ufe00an Hill\U000e0100"),
        ("Alan Hill", "ALAN  HILL"),
        ("Alan Hill", "\u0410LAN HILL"),
        ("Ian Lee", "lan Lee"),
        ("Tom Orr", "Torn 0rr"),
        ("Zoë", "Z\u043e\u0451"),
    ],
)
def test_a_name_that_could_be_mistaken_is_found_either_way_round(taken, other):
    assert Names(["Bob", taken]).like(other) == taken
    assert Names([other]).like(taken) == other


@pytest.mark.parametrize(
    ("taken", "other"),
    [
        ("Ian Lee", "Lan Lee"),
        ("IAN LEE", "LAN LEE"),
        ("Maia", "Mala"),
        ("Zoë", "Zoe"),
        ("Alan Hill", "Alan Hall"),
        ("李雷", "李蕾"),
        ("Иван", "Иванна"),
        ("Sam 1", "Sam 2"),
    ],
)
def test_different_people_stay_different(taken, other):
    assert Names([taken]).like(other) is None


def test_of_two_lookalikes_in_use_each_finds_itself():
    names = Names(["Alan Hill", "AIan Hill"])
    assert (names.like("Alan Hill"), names.like("AIan Hill")) == ("Alan Hill", "AIan Hill")
