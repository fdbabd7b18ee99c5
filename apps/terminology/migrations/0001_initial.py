import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        ("senses", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Collection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "description",
                    models.TextField(blank=True, max_length=2000, verbose_name="description"),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("default", "textbooks and articles"),
                            ("encyclopaedia", "an encyclopaedia, with people and places"),
                            ("paper", "the method of Fišer, Pollak and Vintar"),
                        ],
                        default="default",
                        max_length=20,
                        verbose_name="ranking",
                    ),
                ),
                (
                    "everyone",
                    models.BooleanField(
                        default=False, verbose_name="every approved member is in the team"
                    ),
                ),
                (
                    "published",
                    models.BooleanField(
                        default=False,
                        help_text="Anyone can read and export the glossary. The texts stay private.",
                        verbose_name="published",
                    ),
                ),
                ("is_demo", models.BooleanField(default=False, editable=False)),
                ("runs", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "job",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "members",
                    models.ManyToManyField(
                        blank=True,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="team",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
            ],
            options={
                "verbose_name": "collection",
                "verbose_name_plural": "collections",
                "ordering": ["is_demo", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Candidate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fingerprint", models.CharField(max_length=32)),
                ("sentence", models.TextField(verbose_name="sentence")),
                ("source", models.CharField(max_length=120, verbose_name="source")),
                ("before", models.TextField(blank=True)),
                ("after", models.TextField(blank=True)),
                ("lemmas", models.TextField()),
                ("routes", models.CharField(blank=True, max_length=40)),
                ("score", models.FloatField(verbose_name="score")),
                ("rank", models.PositiveIntegerField()),
                ("term", models.CharField(blank=True, max_length=200, verbose_name="term")),
                ("search_term", models.TextField(blank=True)),
                ("genus", models.CharField(blank=True, max_length=200, verbose_name="genus")),
                ("marks", models.JSONField(default=list)),
                ("definition", models.TextField(blank=True, verbose_name="definition")),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("open", "not reviewed"),
                            ("accepted", "accepted"),
                            ("weak", "weak"),
                            ("rejected", "rejected"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="verdict",
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "sense",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="senses.sense",
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="terminology.collection",
                        verbose_name="collection",
                    ),
                ),
            ],
            options={
                "verbose_name": "candidate definition",
                "verbose_name_plural": "candidate definitions",
                "ordering": ["rank"],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True, verbose_name="time")),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("open", "not reviewed"),
                            ("accepted", "accepted"),
                            ("weak", "weak"),
                            ("rejected", "rejected"),
                        ],
                        max_length=10,
                        verbose_name="verdict",
                    ),
                ),
                ("term", models.CharField(blank=True, max_length=200, verbose_name="term")),
                ("genus", models.CharField(blank=True, max_length=200, verbose_name="genus")),
                ("definition", models.TextField(blank=True, verbose_name="definition")),
                (
                    "candidate",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="terminology.candidate",
                        verbose_name="candidate definition",
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="reviewer",
                    ),
                ),
            ],
            options={
                "verbose_name": "review",
                "verbose_name_plural": "reviews",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveIntegerField()),
                ("form", models.TextField()),
                ("lemmas", models.TextField()),
                ("frequency", models.PositiveIntegerField()),
                ("score", models.FloatField()),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="terms",
                        to="terminology.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["rank"],
            },
        ),
        migrations.CreateModel(
            name="Text",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("content", models.BinaryField()),
                ("checksum", models.CharField(max_length=64)),
                ("sentences", models.PositiveIntegerField(null=True)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="texts",
                        to="terminology.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                fields=["collection", "rank"], name="terminology_collect_a1a5c8_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                fields=["collection", "verdict"], name="terminology_collect_ff6b78_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="candidate",
            constraint=models.UniqueConstraint(
                fields=("collection", "fingerprint"), name="candidate_once"
            ),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(
                fields=["collection", "rank"], name="terminology_collect_231b20_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="text",
            constraint=models.UniqueConstraint(fields=("collection", "checksum"), name="text_once"),
        ),
    ]
