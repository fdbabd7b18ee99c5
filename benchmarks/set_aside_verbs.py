"""Score `auto` and `induce` on the third of the verbs that is set aside, by a hash of the lemma.

    python -m benchmarks.set_aside_verbs      # in a home that has the open data

Choose settings on the other verbs, and run this only to report.
"""

import os
from hashlib import sha256

import django

from apps.wsd.methods.base import Word


def is_set_aside(lemma: str) -> bool:
    return sha256(lemma.encode()).digest()[0] % 3 == 0


def main() -> None:
    from apps.wsd import evaluation, home, training  # noqa: PLC0415 - once Django is set up

    verbs: list[Word] = []
    others: list[Word] = []
    for word in training.training_words():
        is_scored = word.tag == "V" and word.lemma != evaluation.LEFT_OUT
        (verbs if is_scored and is_set_aside(word.lemma) else others).append(word)
    resources = home.untrained_resources()
    report = evaluation.evaluate(verbs, others, resources)
    print({name: value for name, value in report.items() if name != "methods"})
    for name in (
        "first_sense",
        "most_frequent_sense",
        "auto_no_labels",
        "auto_unseen_verb",
        "auto",
    ):
        print(name, "accuracy", report["methods"][name]["accuracy"])
    print("induce", "ARI", report["methods"]["induce"]["ari"])


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "valency_site.settings")
    django.setup()
    main()
