"""Search in reverse: from roles, forms and fillers to the words that take them."""

import re
from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Concat

from apps.lexicon.frames import NEGATED, PASSIVE, SE, SI, Variant, split_frame
from apps.lexicon.models import Occurrence

ALL_TRAITS = range(32)
CLITICS = {"se": SE, "si": SI, "none": 0}


class Wish(NamedTuple):
    """One slot that a use must have, or must not. What is left empty can be anything."""

    role: str = ""
    form: str = ""
    filler: str = ""
    absent: bool = False

    @property
    def condition(self) -> Q:
        """On Occurrence.slots, which reads " 4:PAT:pismo 3:REC:oče "."""
        if self.form and self.filler and not self.role:
            found = Q(slots__regex=f" {re.escape(self.form)}:[^ :]+:{re.escape(self.filler)} ")
        else:
            parts = (
                self.form and f" {self.form}:",
                self.role and f":{self.role}:",
                self.filler and f":{self.filler} ",
            )
            found = Q(slots__contains="".join(parts).replace("::", ":"))
        return ~found if self.absent else found


class Query(NamedTuple):
    wishes: tuple[Wish, ...] = ()
    frame: str = ""  # exactly these roles, with the clitic
    clitic: str = ""  # one of CLITICS
    negated: bool | None = None
    passive: bool | None = None

    @property
    def needs_uses(self) -> bool:
        """Whether the stored counts of frames are too coarse to answer it."""
        return any(wish.form or wish.filler for wish in self.wishes)

    @property
    def needs_roles(self) -> bool:
        return bool(self.wishes or self.frame)

    def narrow(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Filter occurrences or, unless it needs those, frame counts."""
        frame_clitic, roles = split_frame(self.frame)
        traits = [
            traits
            for traits in ALL_TRAITS
            if (not self.clitic or traits & (SE | SI) == CLITICS[self.clitic])
            and (not self.frame or split_frame(Variant("", traits).frame)[0] == frame_clitic)
            and self.negated in (None, bool(traits & NEGATED))
            and self.passive in (None, bool(traits & PASSIVE))
        ]
        if len(traits) < len(ALL_TRAITS):
            rows = rows.filter(traits__in=traits)
        if self.frame:
            rows = rows.filter(roles=" ".join(roles))
        if self.wishes:
            rows = rows.exclude(roles="")  # a use that no one gave roles does not lack any
        for wish, times in Counter(self.wishes).items():
            if times > 1 and wish == Wish(wish.role):
                rows = rows.filter(roles__contains=" ".join([wish.role] * times))
        if rows.model is Occurrence:
            return rows.filter(*(wish.condition for wish in self.wishes))
        rows = rows.alias(padded=Concat(Value(" "), "roles", Value(" "), output_field=TextField()))
        for wish in self.wishes:
            found = Q(padded__contains=f" {wish.role} ")
            rows = rows.filter(~found if wish.absent else found)
        return rows
