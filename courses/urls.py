from django.urls import path
from django.views.generic import TemplateView

from courses import views

urlpatterns = [
    path("new", views.new_course, name="new-course"),
    path(
        "fair-play/", TemplateView.as_view(template_name="courses/fair_play.html"), name="fair-play"
    ),
    path("daily/", views.daily, name="daily"),
    path("c/<code:code>", views.course, name="course"),
    path("c/<code:code>/start", views.start, name="start-course"),
    path("c/<code:code>/manage", views.manage, name="manage-course"),
    path("c/<code:code>/remove/<id:card_id>", views.remove_entry, name="remove-entry"),
]
