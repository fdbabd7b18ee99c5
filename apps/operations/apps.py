from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate

from apps.common.migrating import is_migrated
from apps.operations.sql_views import services as sql_views


class OperationsConfig(AppConfig):
    name = "apps.operations"

    def ready(self) -> None:
        pre_migrate.connect(self.drop_views, sender=self)
        post_migrate.connect(self.make_views, sender=self)
        post_migrate.connect(self.reread_corpora, sender=self)

    def drop_views(self, plan: list[Any], **kwargs: Any) -> None:
        if plan:
            sql_views.drop()

    def make_views(self, **kwargs: Any) -> None:
        sql_views.make()

    def reread_corpora(self, **kwargs: Any) -> None:
        from apps.imports.upgrading import reread_outdated_corpora  # noqa: PLC0415 - needs models

        if is_migrated():
            reread_outdated_corpora()
