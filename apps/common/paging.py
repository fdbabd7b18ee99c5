from typing import Any

from django.core.paginator import Paginator


class CountedPaginator(Paginator):
    """For rows whose number is known, so that the database need not count them."""

    def __init__(self, rows: Any, per_page: int, count: int) -> None:
        super().__init__(rows, per_page)
        self.count = count
