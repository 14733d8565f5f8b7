"""The key as an Excel workbook."""

from pathlib import Path

from exactcd.text.booklet import Booklet, Show
from exactcd.writers.key_table import key_table
from exactcd.writers.sheets import xlsx_bytes


def write(booklet: Booklet, show: Show, layouts: Path | None) -> bytes:
    return xlsx_bytes(key_table(booklet, show), show.capitalize())
