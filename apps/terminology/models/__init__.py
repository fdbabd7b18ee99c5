from apps.terminology.models.candidates import (
    ROUTES,
    AddedSense,
    Candidate,
    CandidateQuerySet,
    Review,
    Verdict,
)
from apps.terminology.models.collections import Collection, CollectionQuerySet, Sentence, Text
from apps.terminology.models.terms import (
    DEFINITION_LENGTH,
    MOST_SYNONYMS,
    TERM_LENGTH,
    Term,
    TermChange,
    TermQuerySet,
    TermVerdict,
    Use,
)

__all__ = [
    "DEFINITION_LENGTH",
    "MOST_SYNONYMS",
    "ROUTES",
    "TERM_LENGTH",
    "AddedSense",
    "Candidate",
    "CandidateQuerySet",
    "Collection",
    "CollectionQuerySet",
    "Review",
    "Sentence",
    "Term",
    "TermChange",
    "TermQuerySet",
    "TermVerdict",
    "Text",
    "Use",
    "Verdict",
]
