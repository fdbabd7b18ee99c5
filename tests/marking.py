from apps.senses.formats.notation import read_patterns, write_patterns
from apps.senses.models import Sense
from apps.senses.pattern_services import patterns_revision, save_pattern


def mark(curator, sense, notation, place=0, revision=None):
    """Set the sense's pattern in this place, add one after its last, or with "" remove one."""
    pks = [*sense.patterns.values_list("pk", flat=True), None]
    revision = patterns_revision(sense) if revision is None else revision
    save_pattern(curator, sense, next(iter(read_patterns(notation)), None), revision, pks[place])


def marked(sense):
    return write_patterns(Sense.objects.get(pk=sense.pk).pattern_records)
