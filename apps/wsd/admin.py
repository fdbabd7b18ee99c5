from typing import Any, cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import User
from apps.wsd import services
from apps.wsd.forms import RunForm
from apps.wsd.models import Run


@admin.register(Run)
class RunAdmin(admin.ModelAdmin):
    """Adding a run starts it."""

    form = RunForm
    list_display = ["__str__", "inventory", "state", "created"]
    list_filter = ["method", "corpus", "inventory"]
    actions = ["cancel", "retry"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        runs = super().get_queryset(request)
        return runs.select_related("lemma", "corpus", "inventory").prefetch_related("jobs")

    def has_change_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return super().has_delete_permission(request) and not (obj and obj.is_active)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Name the runs alone, and not each of their suggestions."""
        return list(map(str, objs)), {}, set(), []

    def save_model(self, request: HttpRequest, obj: Run, form: Any, change: bool) -> None:
        services.start(cast(User, request.user), obj)

    @admin.display(description=_("state"))
    def state(self, run: Run) -> str:
        return str(run.state.label)

    @admin.action(description=_("Cancel"), permissions=["add"])
    def cancel(self, request: HttpRequest, runs: QuerySet[Run]) -> None:
        for run in runs:
            services.cancel(cast(User, request.user), run)

    @admin.action(description=_("Try again"), permissions=["add"])
    def retry(self, request: HttpRequest, runs: QuerySet[Run]) -> None:
        for run in runs:
            services.retry(cast(User, request.user), run)
