from django.urls import path

from apps.jobs import views

urlpatterns = [
    path("", views.job_list, name="jobs"),
    path("<int:pk>/", views.job_detail, name="job"),
    path("<int:pk>/cancel/", views.cancel, name="cancel-job"),
    path("<int:pk>/retry/", views.retry, name="retry-job"),
]
