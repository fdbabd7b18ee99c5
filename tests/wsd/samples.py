"""A wordnet of a few synsets, and sentences about playing."""

from zipfile import ZipFile

from apps.corpora.sentences import Sentence, Tree
from apps.wsd.methods.base import Sense, Use, Word
from tests.samples import tokens

NOUNS = [  # English, hypernym, gloss, Slovene
    ("entity", 0, "what exists", ""),
    ("instrument", 1, "tuned wood for making music", "glasbilo"),
    ("guitar", 2, "wood with tuned strings", "kitara"),
    ("piano", 2, "wood with tuned strings", "klavir"),
    ("violin", 2, "wood with tuned strings", "violina"),
    ("sport", 1, "a contest of players for points", "šport"),
    ("football", 6, "players score points", "nogomet"),
    ("tennis", 6, "players score points", "tenis"),
    ("hockey", 6, "players score points", "hokej"),
]
VERBS = [
    ("perform", 0, "make music on an instrument", "igrati"),
    ("compete", 0, "join a contest or sport", "igrati"),
]
MUSIC, SPORT = "00000001-v", "00000002-v"
GLOSSES = ("o glasbilu", "o športu")
PLAYED = "kitara klavir violina nogomet tenis hokej xyzzy xyzzy".split()
PLAY = Word("igrati", "V", [Sense("music", GLOSSES[0]), Sense("sport", GLOSSES[1])])


def write_wordnet(folder):
    slovene = ["# sloWNet\tslv", "00000001-n\tslv:def\t0\tkar obstaja"]
    with ZipFile(folder / "wordnet.zip", "w") as archive:
        for name, synsets in {"noun": NOUNS, "verb": VERBS, "adj": [], "adv": []}.items():
            lines = ["  1 The licence"]
            for offset, (english, hypernym, gloss, lemma) in enumerate(synsets, 1):
                pointers = f"001 @ {hypernym:08} n 0000" if hypernym else "000"
                lines.append(
                    f'{offset:08} 03 {name[0]} 01 {english} 0 {pointers} | {gloss}; "e.g."'
                )
                slovene += [f"{offset:08}-{name[0]}\tslv:lemma\t{lemma}"] * bool(lemma)
            archive.writestr(f"wordnet/data.{name}", "\n".join(lines))
    (folder / "slv.tab").write_text("\n".join(slovene), encoding="utf-8")
    return folder / "slv.tab", folder / "wordnet.zip"


def plays(noun, rest=""):
    return f"Igra/igrati/Vmpr3s/0/root {noun}/{noun}/Ncmsan/1/obj {rest}"


def use(text):
    """The use of the last main verb in a sentence that is written as in `tests.samples`."""
    forms, lemmas, tags, heads, relations, _ = map(list, zip(*tokens(text), strict=True))
    sentence = Sentence("", forms, lemmas, tags, "1" * len(forms))
    if "_" not in heads:
        sentence.trees["ud"] = Tree([int(head) - 1 for head in heads], relations)
    return Use(sentence, max(p for p, tag in enumerate(tags) if tag[:2] == "Vm"))


def uses(nouns):
    return [use(plays(noun)) for noun in nouns.split()]
