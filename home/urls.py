from django.urls import path

from home import views

urlpatterns = [path("", views.home, name="home"), path("clubs/", views.friends, name="clubs")]
