"""What has been trained, and its JSON files."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from apps.common.errors import MissingModel, gettext_noop
from apps.common.files import replacing
from apps.corpora.sentences import Sentence
from apps.senses.wordnet import Synset, Wordnet
from apps.terminology.methods.concepts import Concepts
from apps.terminology.methods.language import Language
from apps.terminology.methods.ranker import BY_RULE, Ranker
from apps.terminology.methods.tree import Tree, Variant

if TYPE_CHECKING:
    from apps.terminology.methods.neural import NeuralRanker

LANGUAGE, CLASSIFIERS, LABELLED = "language.json", "classifiers.json", "labelled.json"
RANKER, NEURAL = "ranker.json", "neural.json"
NOT_TRAINED = gettext_noop("This needs the trained classifiers. Run “valency load_resources”.")
NO_NEURAL = gettext_noop(
    "This ranking is not trained with the site’s encoder. Run “valency load_resources”, after “./run --neural” if it has none."
)
RULES_ALONE = gettext_noop(
    "Nothing is trained, so the ranking rests on rules alone. Run “valency load_resources”."
)

Labelled = dict[str, list[tuple[Sentence, bool | None]]]  # by the name of the set


@dataclass
class Classifiers:
    encyclopaedias: Ranker
    tree: Tree


class Resources:
    """The files of one folder, each read when it is first needed. Any of them may be missing."""

    def __init__(self, folder: Path, encoder: str = "") -> None:
        self.folder = folder
        self.encoder = encoder  # its name, if the site has one

    @property
    def is_trained(self) -> bool:
        return (self.folder / CLASSIFIERS).is_file()

    @property
    def has_ranker(self) -> bool:
        """A home that an earlier release trained has the classifiers, but not this."""
        return (self.folder / RANKER).is_file()

    @property
    def has_neural(self) -> bool:
        """Its weights fit only the encoder that they were learnt with."""
        return (self.folder / NEURAL).is_file() and self._read(NEURAL)[0] == self.encoder

    @cached_property
    def language(self) -> Language:
        if not (self.folder / LANGUAGE).is_file():
            return Language()
        general, hypernyms, lemmas = self._read(LANGUAGE)
        synsets = {name: Synset([], "", above) for name, above in hypernyms.items()}
        return Language(general, Concepts(Wordnet(synsets, lemmas)))

    @cached_property
    def classifiers(self) -> Classifiers:
        *_, encyclopaedias, (variant, nodes) = self._read(CLASSIFIERS)
        return Classifiers(Ranker(**encyclopaedias), Tree(Variant(*variant), nodes))

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(**self._read(RANKER)) if self.has_ranker else BY_RULE

    def load_neural(self) -> "NeuralRanker":
        from apps.terminology.methods import neural  # noqa: PLC0415 - NumPy is slow to import

        _, weights, bias = self._read(NEURAL)
        return neural.NeuralRanker(neural.load_encoder(self.encoder), weights, bias)

    def labelled(self) -> Labelled:
        if not self.has_ranker:  # an earlier release kept them without trees
            raise MissingModel(NOT_TRAINED)
        return {
            name: [(Sentence.unpack("", packed), label) for packed, label in rows]
            for name, rows in self._read(LABELLED).items()
        }

    def save_language(self, general: dict[str, int], wordnet: Wordnet) -> None:
        hypernyms = {name: s.hypernyms for name, s in wordnet.synsets.items() if name.endswith("n")}
        nouns = {
            lemma: synsets for lemma in wordnet.lemmas if (synsets := wordnet.lookup(lemma, "N"))
        }
        self._write(LANGUAGE, [general, hypernyms, nouns])

    def save_classifiers(
        self, ranker: Ranker, classifiers: Classifiers, labelled: Labelled
    ) -> None:
        """The tagged examples are kept too, for the evaluation."""
        packed = {name: [(s.pack(), label) for s, label in rows] for name, rows in labelled.items()}
        self._write(LABELLED, packed)
        tree = classifiers.tree.variant, classifiers.tree.nodes
        self._write(CLASSIFIERS, [vars(classifiers.encyclopaedias), tree])
        self._write(RANKER, vars(ranker))

    def save_neural(self, ranker: "NeuralRanker") -> None:
        self._write(NEURAL, [self.encoder, ranker.weights, ranker.bias])

    def _read(self, name: str) -> Any:
        if not (self.folder / name).is_file():
            raise MissingModel(NOT_TRAINED)
        return json.loads((self.folder / name).read_bytes())

    def _write(self, name: str, content: object) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with replacing(self.folder / name) as file:
            file.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
