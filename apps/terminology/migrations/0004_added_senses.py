from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("terminology", "0003_glossaries_into_terms")]
    operations = [migrations.RemoveField(model_name="candidate", name="sense")]
