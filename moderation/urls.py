from django.urls import path

from moderation import reporting, views

urlpatterns = [
    path("report", reporting.report, name="report"),
    path("operator/", views.page, name="operator"),
    path("operator/end-link", views.end_link, name="end-link"),
    path("operator/players/<id:player_id>", views.act, name="operator-act"),
    path("operator/reports/<id:report_id>/dismiss", views.dismiss, name="dismiss-report"),
]
