from django.urls import path

from clubs.members import joining_views, views

urlpatterns = [
    path("clubs/<code:code>/leave", views.leave, name="leave-club"),
    path("clubs/<code:code>/invitation", views.answer_invitation, name="answer-invitation"),
    path("clubs/<code:code>/slips", views.print_slips, name="slips"),
    path("clubs/<code:code>/members", views.listing, name="members"),
    path("clubs/<code:code>/members/<id:member_id>", views.detail, name="member"),
    path("clubs/<code:code>/members/<id:member_id>/<code:action>", views.act, name="member-action"),
    path("join/<code:invite>", joining_views.join, name="join"),
]
