import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("senses", "0005_slots_into_patterns"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="slot",
            name="sense",
        ),
        migrations.AlterField(
            model_name="slot",
            name="pattern",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="slots",
                to="senses.pattern",
            ),
        ),
        migrations.DeleteModel(
            name="HistoricalSlot",
        ),
    ]
