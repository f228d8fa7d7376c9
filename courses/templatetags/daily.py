from django import template

from courses import competitions

register = template.Library()
register.filter("next_day", competitions.next_day_for)
