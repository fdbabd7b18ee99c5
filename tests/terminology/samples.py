"""Small inputs, written and labelled by a language model."""

from io import BytesIO

import docx

from apps.corpora.formats.reader import read_sentences
from apps.corpora.sentences import Sentence
from apps.senses.wordnet import Synset, Wordnet
from apps.terminology.demo import TEXT

SENTENCES = list(read_sentences(TEXT))
PLAIN = " ".join(sentence.text for sentence in SENTENCES)
DEFINITIONS = (1, 3, 6, 9, 11, 13, 15, 16, 18, 19)
WORDNET = Wordnet(
    {
        "1-n": Synset([], "", []),
        "2-n": Synset([], "", ["1-n"]),
        "3-n": Synset([], "", ["2-n"]),
        "4-n": Synset([], "", []),
    },
    {"naprava": ["1-n"], "merilna naprava": ["2-n"], "silomer": ["3-n"], "vzmet": ["4-n"]},
)


def tagged(text):
    """From "form/lemma/tag" for each word; "form/tag" is its own lemma."""
    rows = [word.split("/") for word in text.split()]
    forms, tags = [row[0] for row in rows], [row[-1] if row[1:] else "Z" for row in rows]
    lemmas = [row[1] if row[2:] else row[0] for row in rows]
    return Sentence("", forms, lemmas, tags, "1" * len(rows))


def word_file(*paragraphs, cell=""):
    document, file = docx.Document(), BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.add_table(1, 1).cell(0, 0).text = cell
    document.save(file)
    return file.getvalue()


def pdf_file(*lines):
    """One page. With no lines it has no text, like a scan."""
    text = "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(text)}>> stream
{text}
endstream endobj
trailer <</Root 1 0 R>>
%%EOF""".encode()
