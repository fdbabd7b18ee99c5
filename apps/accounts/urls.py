from django.contrib.auth import views as auth
from django.urls import path

from apps.accounts import views

urlpatterns = [
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("first/<token>/", views.create_first_administrator, name="first-administrator"),
]
