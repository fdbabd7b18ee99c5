import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Sentence",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("source_id", models.TextField(blank=True)),
                ("tokens", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("needed_until", models.DateTimeField()),
                ("upload", models.CharField(blank=True, max_length=32)),
                ("report", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "slug",
                    models.SlugField(
                        editable=False, max_length=120, unique=True, verbose_name="address"
                    ),
                ),
                ("licence", models.CharField(blank=True, max_length=200, verbose_name="licence")),
                (
                    "credit",
                    models.TextField(
                        blank=True,
                        help_text="Who made it, and how to cite it.",
                        verbose_name="credit",
                    ),
                ),
                (
                    "labels",
                    models.CharField(
                        choices=[
                            ("gold", "gold"),
                            ("automatic", "automatic"),
                            ("model", "model-labelled"),
                        ],
                        default="gold",
                        max_length=10,
                        verbose_name="role labels",
                    ),
                ),
                (
                    "version",
                    models.OneToOneField(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="corpora.version",
                    ),
                ),
            ],
            options={
                "verbose_name": "corpus",
                "verbose_name_plural": "corpora",
                "ordering": ["name"],
            },
        ),
    ]
