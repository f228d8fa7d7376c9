from django.urls import path

from friends.rematches import views

urlpatterns = [path("c/<code:code>/rematch", views.rematch, name="rematch")]
