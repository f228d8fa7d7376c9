"""`translate` and `url` keep what they said only where it cannot differ."""

from django.template import Context, Template
from django.utils import translation


def test_a_phrase_follows_the_language_from_one_page_to_the_next():
    page = Template('{% translate "Today" %}')
    for language, said in [("de", "Heute"), ("en-gb", "Today"), ("es", "Hoy"), ("de", "Heute")]:
        with translation.override(language):
            assert page.render(Context()) == said


def test_a_tag_that_reads_or_sets_a_variable_is_worked_out_each_time():
    page = Template(
        "{% translate word %} {% translate 'Today'|add:word %} {% url 'card' id %} "
        "{% url 'about' as about %}{{ about }} {% translate 'Today' as today %}{{ today }}"
    )
    for word, number in [("a", 1), ("b", 2)]:
        said = page.render(Context({"word": word, "id": number}))
        assert said == f"{word} Today{word} /rounds/{number}/card /about Today"
