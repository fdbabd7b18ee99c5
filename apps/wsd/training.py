"""Training `auto` on the site's labels, and scoring all methods on them."""

from collections.abc import Sequence
from zlib import crc32

from django.conf import settings
from django.db.models import Count, Q
from filelock import FileLock

from apps.common.errors import UserError, gettext_noop
from apps.common.files import replacing
from apps.common.iterables import batched
from apps.corpora.models import Corpus
from apps.jobs.progress import Progress
from apps.senses.models import Inventory
from apps.wsd import evaluation, home, words
from apps.wsd.methods.auto import case_of
from apps.wsd.methods.base import Resources, Word
from apps.wsd.methods.features import Glosses, gloss_texts
from apps.wsd.methods.model import train
from apps.wsd.methods.text import as_sentence
from apps.wsd.models import Evaluation

TUNING = gettext_noop("Teaching the encoder from uses and their glosses")
ENCODING = gettext_noop("Encoding sentences and glosses")
TRAINING = gettext_noop("Learning from the accepted senses")
ONLY_SUGGESTED = gettext_noop(
    "“%(name)s” has only accepted suggestions (%(count)s), which cannot test a method."
)
ENCODED_AT_ONCE = 500
FEWEST_TUNING_LABELS = 2000


def update_model(progress: Progress) -> None:
    """Train again, unless the accepted senses are those of last time."""
    if home.encoder_name():
        with FileLock(settings.VALENCY_HOME / ".tuning.lock"):
            _tune_encoder(progress)
    path = home.new_model_path()
    versions = sorted(Corpus.objects.counted().values_list("version", flat=True))
    tuning = home.tuned_path().read_bytes() if home.tuned_path().exists() else b""
    stamp = home.digest(path.name, crc32(tuning), versions, words.checksum(words.to_learn_from()))
    if path.exists() and stamp == home.model_stamp():
        return
    labelled, resources = training_words(), home.untrained_resources()
    _encode(labelled, resources, progress)
    cases = []
    for done, word in enumerate(labelled):
        progress(done / len(labelled), TRAINING)
        cases.append(case_of(Glosses(word, resources), word.labelled))
    train(cases).save(path)
    with replacing(home.stamp_path()) as unfinished:
        unfinished.write_text(stamp)


def training_words() -> list[Word]:
    """A tuned encoder knows the labels of all but verbs, so those would teach `auto` to overrate it."""
    others = [] if home.tuned_path().exists() else words.other_words()
    return [*words.training_verbs(), *(word for word in others if len(word.senses) > 1)]


def _tune_encoder(progress: Progress) -> None:
    """Only once, as it takes minutes and all sentences must then be encoded again."""
    if home.tuned_path().exists():
        return
    others = words.other_words()
    if sum(len(word.labelled) for word in others) < FEWEST_TUNING_LABELS:
        return
    from apps.wsd.methods.tuning import tune  # noqa: PLC0415 - needs the neural extra

    if weights := tune(home.encoder_name(), others, lambda share: progress(share, TUNING)):
        home.folder().mkdir(parents=True, exist_ok=True)
        with replacing(home.tuned_path()) as unfinished:
            unfinished.write_bytes(weights)


def evaluate(corpus: Corpus, inventory: Inventory | None, progress: Progress) -> Evaluation:
    """Without an inventory, take the one in which the corpus has most accepted senses."""
    accepted = words.accepted().filter(corpus=corpus)
    if not inventory:
        counts = accepted.values("inventory").annotate(count=Count("pk", filter=Q(suggested=False)))
        if not (most := counts.order_by("-count", "inventory_id").first()):
            cause = gettext_noop("The corpus “%(name)s” has no accepted senses to score on.")
            raise UserError(cause, {"name": corpus.name})
        inventory = Inventory.objects.get(pk=most["inventory"])
    items = words.gold().filter(corpus=corpus, inventory=inventory)
    left_out = accepted.filter(inventory=inventory, suggested=True).count()
    if left_out and not items.exists():
        raise UserError(ONLY_SUGGESTED, {"name": corpus.name, "count": left_out})
    verbs = list(words.labelled_verbs(items, words.MOST_LABELS))
    scored = {(verb.lemma, verb.tag) for verb in verbs}
    others = [word for word in training_words() if (word.lemma, word.tag) not in scored]
    resources = home.untrained_resources()
    resources.glosses = words.gloss_finder(inventory)
    _encode([*verbs, *others], resources, progress)
    report = evaluation.evaluate(verbs, others, resources, progress)
    facts = {"corpus": corpus.name, "inventory": inventory.name, "left_out": left_out}
    return Evaluation.objects.create(corpus=corpus, inventory=inventory, report=facts | report)


def _encode(labelled: Sequence[Word], resources: Resources, progress: Progress) -> None:
    """Fill the encoder's cache in large batches, which is much quicker than word by word."""
    if not resources.encoder:
        return
    sentences = {id(use.sentence): use.sentence for word in labelled for use, _ in word.labelled}
    glosses = [as_sentence(text) for word in labelled for text in gloss_texts(word)]
    texts = sorted([*sentences.values(), *glosses], key=lambda text: len(text.forms))
    total, done = sum(len(text.forms) for text in texts), 0
    for batch in batched(texts, ENCODED_AT_ONCE):
        progress(done / total, ENCODING)
        resources.encoder.sentences(batch)
        done += sum(len(text.forms) for text in batch)
