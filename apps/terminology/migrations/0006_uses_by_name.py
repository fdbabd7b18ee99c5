from typing import Any

from django.db import migrations, models


def mark_uses_of_added_terms(apps: Any, schema_editor: Any) -> None:
    apps.get_model("terminology", "Use").objects.filter(term__score=0).update(by_name=True)


class Migration(migrations.Migration):
    dependencies = [
        ("terminology", "0005_neural_ranking"),
    ]

    operations = [
        migrations.AddField(
            model_name="use", name="by_name", field=models.BooleanField(default=False)
        ),
        migrations.RunPython(mark_uses_of_added_terms, migrations.RunPython.noop),
    ]
