import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import apps.senses.models


class Migration(migrations.Migration):
    dependencies = [
        ("senses", "0003_withheld"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pattern",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.PositiveSmallIntegerField()),
                ("printed", models.BooleanField(default=False)),
                ("control", models.CharField(blank=True, max_length=20)),
                ("reciprocity", models.TextField(blank=True)),
                ("passive", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["order", "pk"],
            },
        ),
        migrations.CreateModel(
            name="PatternVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.PositiveSmallIntegerField()),
                ("notation", models.TextField(blank=True)),
                ("time", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.CharField(blank=True, max_length=100)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="slot",
            name="one_slot",
        ),
        migrations.AddField(
            model_name="entry",
            name="aspect_partner",
            field=models.CharField(
                blank=True, default="", max_length=200, verbose_name="aspect partner"
            ),
        ),
        migrations.AddField(
            model_name="historicalentry",
            name="aspect_partner",
            field=models.CharField(
                blank=True, default="", max_length=200, verbose_name="aspect partner"
            ),
        ),
        migrations.AddField(
            model_name="slot",
            name="fillers",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="slot",
            name="types",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="historicalslot",
            name="role",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AlterField(
            model_name="historicalslot",
            name="status",
            field=models.CharField(
                blank=True,
                choices=[
                    ("obligatory", "obligatory"),
                    ("optional", "optional"),
                    ("typical", "typical"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="slot",
            name="role",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AlterField(
            model_name="slot",
            name="sense",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="old_slots",
                to="senses.sense",
            ),
        ),
        migrations.AlterField(
            model_name="slot",
            name="status",
            field=models.CharField(
                blank=True,
                choices=[
                    ("obligatory", "obligatory"),
                    ("optional", "optional"),
                    ("typical", "typical"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="pattern",
            name="sense",
            field=models.ForeignKey(
                on_delete=apps.senses.models.keep_curated,
                related_name="patterns",
                to="senses.sense",
            ),
        ),
        migrations.AddField(
            model_name="slot",
            name="pattern",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="slots",
                to="senses.pattern",
            ),
        ),
        migrations.AddField(
            model_name="patternversion",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="patternversion",
            name="pattern",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="senses.pattern",
            ),
        ),
        migrations.AddField(
            model_name="patternversion",
            name="sense",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="pattern_versions",
                to="senses.sense",
            ),
        ),
    ]
