"""A frame: roles in display order, the traits of its clause, and how variants fold into one."""

from typing import NamedTuple

from apps.lexicon.grammar.headwords import CLITICS
from apps.lexicon.grammar.subjects import IMPLIED, NONE, SHARED

FIRST_ROLES = {"ACT": 0, "PAT": 1}
# Circumstances that nearly any verb can take, and that so say little about it.
FREE_ROLES = frozenset("TIME DUR FREQ EVENT AIM CAUSE CONTR COND REG ACMP RESTR".split())


def role_order(role: str) -> tuple[int, str]:
    return FIRST_ROLES.get(role, len(FIRST_ROLES)), role


class Variant(NamedTuple):
    """The roles that some uses of a lemma have in common, and what their clauses do to them."""

    roles: str  # "ACT PAT"
    se: bool = False
    si: bool = False
    negated: bool = False
    passive: bool = False
    subject: str = NONE

    @property
    def met_clitic(self) -> str:
        """Which need not be its headword's."""
        if self.se:
            return "se"
        return "si" if self.si else ""

    @property
    def implied_subject(self) -> bool:
        return self.subject == IMPLIED and bool(self.roles)

    @property
    def is_reflexive_passive(self) -> bool:
        return self.passive and self.se

    @property
    def hides_actor(self) -> bool:
        """Whether there is an actor that no word of the frame expresses."""
        if not self.roles or self.roles.startswith("ACT"):
            return False
        return self.subject in (IMPLIED, SHARED) or self.is_reflexive_passive

    @property
    def frame(self) -> str:
        """The frame as the corpus has it: "se ACT PAT"."""
        return f"{self.met_clitic} {self.roles}".strip()

    @property
    def folded_frame(self) -> str:
        """The frame with its actor restored, and without the se that only makes it passive."""
        particle = "" if self.is_reflexive_passive else self.met_clitic
        roles = f"ACT {self.roles}" if self.hides_actor else self.roles
        return f"{particle} {roles}".strip()


def split_frame(frame: str) -> tuple[str, list[str]]:
    """A frame's clitic, if it has one, and its roles."""
    words = frame.split()
    return (words[0], words[1:]) if words and words[0] in CLITICS else ("", words)


def core_frame(frame: str) -> str:
    return " ".join(role for role in frame.split() if role not in FREE_ROLES)
