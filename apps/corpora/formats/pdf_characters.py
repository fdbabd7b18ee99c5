"""The characters of a PDF's page: which they are, where they stand, and in what type."""

import re
from ctypes import c_double, create_string_buffer
from math import hypot
from typing import Any, NamedTuple
from unicodedata import normalize

from pypdfium2 import raw

CUT = "\x02"  # PDFium's mark for a hyphen at a line's end; no line break follows it
NOTHING = "\u200b"  # in the place of a character that is taken out, as places must not shift
# LaTeX's bitmap fonts do not say what their codes mean, so that č would come as £.
LATEX_CODES = dict(
    zip(
        "\x10\x11\x12\x13\x14\x15\x16\x1b\x1c\x1d\x1e\x1f\x7f\x82\x83\x88\x92\x9a\x9e\xa2\xa3\xb2\xba\xd0",
        "“”„«»–—ﬀﬁﬂﬃﬄ-ĆČ•ŠŽđćčšžĐ",
        strict=True,
    )
)
LATEX_CODE = re.compile(f"[{''.join(LATEX_CODES)}]")
# Its default fonts draw an accent apart from its letter. A capital's may come later in the line.
ACCENTS = {"ˇ": "\u030c", "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308"}
ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
ACCENTED = re.compile("[acegıinorsuz]", re.IGNORECASE)
NEAR = 200  # characters
BOLD = re.compile(rb"bold|black|demi|BX", re.IGNORECASE)
LONGEST_FONT_NAME = 128


class Place(NamedTuple):
    x: float
    y: float  # of the baseline, upwards from the page's foot
    size: float


class Characters:
    """Each is known by its index in `text`, which is in the order of drawing."""

    def __init__(self, text_page: Any) -> None:
        self._page = text_page.raw
        self._box = raw.FS_RECTF()
        indices = range(text_page.count_chars())
        drawn = "".join([chr(raw.FPDFText_GetUnicode(self._page, index)) for index in indices])
        decoded = LATEX_CODE.sub(self._decoded, drawn.replace("\ufffe", CUT))
        self.text = self._with_accents(decoded)

    def place(self, index: int) -> Place:
        x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
        raw.FPDFText_GetCharOrigin(self._page, index, x, y)
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        size = raw.FPDFText_GetFontSize(self._page, index) * hypot(matrix.c, matrix.d)
        return Place(x.value, y.value, round(size, 1))

    def left(self, index: int) -> float:
        raw.FPDFText_GetLooseCharBox(self._page, index, self._box)
        return float(self._box.left)

    def right(self, index: int) -> float:
        raw.FPDFText_GetLooseCharBox(self._page, index, self._box)
        return float(self._box.right)

    def is_bold(self, index: int) -> bool:
        return bool(BOLD.search(self._font(index)))

    def _font(self, index: int) -> bytes:
        name = create_string_buffer(LONGEST_FONT_NAME)
        raw.FPDFText_GetFontInfo(self._page, index, name, LONGEST_FONT_NAME, None)
        return name.value

    def _decoded(self, code: re.Match[str]) -> str:
        index = code.start()
        is_bitmap = raw.FPDFText_HasUnicodeMapError(self._page, index) and not self._font(index)
        return LATEX_CODES[code[0]] if is_bitmap else code[0]

    def _with_accents(self, text: str) -> str:
        characters = list(text)
        for accent in ACCENT.finditer(text):
            if (index := self._letter_under(accent.start(), text)) is not None:
                letter = normalize("NFC", text[index].replace("ı", "i") + ACCENTS[accent[0]])
                if len(letter) == 1:
                    characters[index], characters[accent.start()] = letter, NOTHING
        return "".join(characters)

    def _letter_under(self, accent: int, text: str) -> int | None:
        if text.startswith(("ˇc", "ˇs", "ˇz"), accent):  # too common to be measured each time
            return accent + 1
        _, y, size = self.place(accent)
        middle = (self.left(accent) + self.right(accent)) / 2
        for index in range(min(accent + 2, len(text) - 1), max(-1, accent - NEAR), -1):
            is_in_column = ACCENTED.match(text, index) and self.left(index) < middle < self.right(
                index
            )
            if is_in_column and abs(y - self.place(index).y) < size / 2:
                return index
        return None
