from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("terminology", "0004_added_senses"),
    ]

    operations = [
        migrations.AlterField(
            model_name="collection",
            name="method",
            field=models.CharField(
                choices=[
                    ("default", "textbooks and articles"),
                    ("neural", "textbooks and articles, with the encoder: better and slower"),
                    ("encyclopaedia", "an encyclopaedia, with people and places"),
                    ("paper", "the method of Fišer, Pollak and Vintar"),
                ],
                default="default",
                max_length=20,
                verbose_name="ranking",
            ),
        ),
    ]
