from django.urls import path

from clubs.exports import views

urlpatterns = [
    path("clubs/<code:code>/members.csv", views.members_csv, name="members-csv"),
    path("clubs/<code:code>/members/print", views.members_paper, name="members-print"),
    path("clubs/<code:code>/handicaps.csv", views.handicaps_csv, name="handicaps-csv"),
    path("clubs/<code:code>/handicaps/print", views.handicaps_paper, name="handicaps-print"),
    path("clubs/<code:code>/club.xlsx", views.workbook, name="club-workbook"),
]
