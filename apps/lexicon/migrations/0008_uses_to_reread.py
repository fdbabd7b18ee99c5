"""Drop what is read from the sentences again after the last migration, rather than alter it.

The uses with no roles stay until then, since a curator's correction may be all that makes one.
"""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lexicon", "0007_unlisted")]
    operations = [
        migrations.RunSQL("DELETE FROM lexicon_argument"),
        migrations.RunSQL("DELETE FROM lexicon_occurrence WHERE roles <> ''"),
        migrations.RunSQL("DELETE FROM lexicon_framecount"),
        migrations.RunSQL("DELETE FROM lexicon_rolecount"),
    ]
