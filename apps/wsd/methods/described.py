"""Uses as the arrays that `features` makes of them, and that `model` learns from."""

from dataclasses import dataclass

from apps.wsd.methods.arrays import Array

Views = dict[str, Array]  # by name, such as "neural fillers": a row for each use


@dataclass
class Described:
    """Some uses of one word."""

    views: Views
    contexts: Views  # what the memory knows a use by: its words, and perhaps its grammar
    features: dict[str, Array]  # each has a row for each use and a column for each sense
    allowed: Array  # of the same shape: false for “bati se” where there is no “se”
    stated: Array  # of the same shape: the score that a sense's stated patterns add

    def __getitem__(self, rows: Array) -> "Described":
        return Described(
            {name: view[rows] for name, view in self.views.items()},
            {name: context[rows] for name, context in self.contexts.items()},
            {name: feature[rows] for name, feature in self.features.items()},
            self.allowed[rows],
            self.stated[rows],
        )
