"""Giving a version's uses their ids, keys and lemmas."""

from collections.abc import Sequence
from itertools import count

from apps.corpora.models import Version
from apps.corpora.sentences import Sentence
from apps.lexicon.grammar.extraction import Use, key_of
from apps.lexicon.services import LemmaKey, add_roles, lemma_ids
from apps.lexicon.storing import Placed


class Placer:
    def __init__(self, version: Version, corpus_slug: str) -> None:
        self.version, self.corpus_slug = version, corpus_slug
        self.lemmas: dict[LemmaKey, int] = {}
        self.roles: set[str] = set()

    def place(
        self, found: Sequence[tuple[int, Sentence, list[Use]]], first_id: int
    ) -> list[Placed]:
        """Each sentence comes with its id and its uses."""
        self._meet([use for _, _, uses in found for use in uses])
        placed, ids = [], count(first_id)
        for sentence_id, sentence, uses in found:
            fingerprint = sentence.fingerprint(self.corpus_slug) if uses else 0
            for use in uses:
                key = key_of(sentence, fingerprint, use.position, use.lemma[1])
                lemma = self.lemmas[use.lemma]
                placed.append(Placed(next(ids), key, self.version.pk, sentence_id, lemma, use))
        return placed

    def _meet(self, uses: list[Use]) -> None:
        """Add the lemmas and roles that are new."""
        if lemmas := {use.lemma for use in uses} - self.lemmas.keys():
            self.lemmas |= lemma_ids(lemmas)
        frames = {use.variant.roles for use in uses}
        if roles := {role for frame in frames for role in frame.split()} - self.roles:
            add_roles(roles)
            self.roles |= roles
