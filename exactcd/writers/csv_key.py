"""The key as CSV."""

from pathlib import Path

from exactcd.text.booklet import Booklet, Show
from exactcd.writers.key_table import key_table
from exactcd.writers.sheets import csv_bytes


def write(booklet: Booklet, show: Show, layouts: Path | None) -> bytes:
    return csv_bytes(key_table(booklet, show))
