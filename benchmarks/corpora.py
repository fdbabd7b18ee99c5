"""Large corpora grown from the real ones, with a vocabulary and frames that keep growing.

Each copy of the source gets new ids. Its rare verbs become one of √n made-up relatives, n being the
copy's number (Heaps' law), and a fifth of its circumstances get another role.
"""

import gzip
import re
from collections import Counter
from collections.abc import Callable
from math import ceil, sqrt
from pathlib import Path
from random import Random

from apps.corpora.formats.reader import read_sentences
from apps.lexicon.roles import CIRCUMSTANCE, ROLES

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SOURCES = {
    "tei": "ssj500k-train.xml.gz",
    "tei-two-trees": "suk-dev.xml.gz",
    "conllu-jos": "suk-dev.jos.conllu",
    "conllu-ud": "ssj500k-dev.ud.conllu",
}
CIRCUMSTANCES = [role.code for role in ROLES if role.group == CIRCUMSTANCE]
ROLE = re.compile(rf"(?:(?<=SRL=)|(?<=srl:))(?:{'|'.join(CIRCUMSTANCES)})\b")
VERB_LEMMA = re.compile(r'(?<=lemma=")\w+[tč]i(?=")|(?<=\t)\w+[tč]i(?=\tVERB)')
ID = re.compile(r'xml:id="|#(?=\w)|sent_id = ')


def grow(kind: str, tokens: int, folder: Path) -> Path:
    """Write a corpus of at least `tokens` tokens, unless the folder has it already."""
    source = DATA / "corpora" / SOURCES[kind]
    is_tei = kind.startswith("tei")
    target = folder / f"{kind}-{tokens}.{'xml' if is_tei else 'conllu'}"
    if target.exists():
        return target
    text = (gzip.decompress(source.read_bytes()) if is_tei else source.read_bytes()).decode()
    start, end = (text.index("<p><s "), text.rindex("</p>") + 4) if is_tei else (0, len(text))
    copies = ceil(tokens / sum(len(sentence.forms) for sentence in read_sentences(source)))
    vary = _variations(text[start:end])
    unfinished = target.with_suffix(".part")
    with unfinished.open("w", encoding="utf-8") as file:
        file.write(text[:start])
        file.writelines(map(vary, range(1, copies + 1)))
        file.write(text[end:])
    return unfinished.rename(target)


def _variations(body: str) -> Callable[[int], str]:
    random = Random(0)
    rare = {lemma for lemma, count in Counter(VERB_LEMMA.findall(body)).items() if count <= 2}

    def vary(copy: int) -> str:
        def relative(match: re.Match[str]) -> str:
            number = random.randrange(ceil(sqrt(copy))) if match[0] in rare else 0
            return (
                "".join("aeiouprstv"[int(d)] for d in str(number)) + "z" + match[0]
                if number
                else match[0]
            )

        text = ID.sub(lambda match: f"{match[0]}c{copy}", body)
        text = ROLE.sub(
            lambda m: random.choice(CIRCUMSTANCES) if random.random() < 0.2 else m[0], text
        )
        return VERB_LEMMA.sub(relative, text)

    return vary
