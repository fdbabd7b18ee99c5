from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class EntriesConfig(AppConfig):
    name = "apps.entries"
    verbose_name = _("Entries")

    def ready(self) -> None:
        from apps.entries.teaching import lessons_of_entries  # noqa: PLC0415 - needs the models
        from apps.wsd.lessons import lessons_wanted  # noqa: PLC0415

        lessons_wanted.connect(lessons_of_entries)
