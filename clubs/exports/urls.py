from django.urls import path

from clubs.exports import views

urlpatterns = [
    path(f"clubs/<code:code>/{of}{end}", views.listing, {"of": of, "on_paper": on_paper}, name)
    for of in ("members", "handicaps")
    for end, on_paper, name in ((".csv", False, f"{of}-csv"), ("/print", True, f"{of}-print"))
] + [path("clubs/<code:code>/club.xlsx", views.workbook, name="club-workbook")]
