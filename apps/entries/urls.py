from django.urls import path

from apps.entries import taking_views, team_views, writing_views

urlpatterns = [
    path("", team_views.entry_list, name="entries"),
    path("new/", team_views.begin, name="begin-entry"),
    path("take/", taking_views.take, name="take-entries"),
    path("print/", taking_views.print_entries, name="print-entries"),
    path("<int:pk>/", writing_views.write, name="write-entry"),
    path("<int:pk>/uses/", writing_views.counted_uses, name="entry-uses"),
    path("<int:pk>/annotate/", writing_views.annotate, name="annotate-entry"),
    path("<int:pk>/review/", team_views.review, name="review-entry"),
    path("<int:pk>/history/", team_views.entry_history, name="entry-history"),
    path("<int:pk>/delete/", team_views.delete, name="delete-entry"),
]
