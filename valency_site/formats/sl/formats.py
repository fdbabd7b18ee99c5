"""Django's own Slovene formats put a dot after the year, and no space after the others."""

DATETIME_FORMAT = SHORT_DATETIME_FORMAT = "j. n. Y, G.i"
DATE_FORMAT = SHORT_DATE_FORMAT = "j. n. Y"
