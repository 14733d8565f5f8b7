"""One HTML file that needs no network and no script."""

from pathlib import Path

from exactcd.text.booklet import Booklet, Figure, Show
from exactcd.writers.layout import Layout
from exactcd.writers.markup import Html
from exactcd.writers.math_font import math_font_css


class _Page(Html):
    def figure(self, figure: Figure) -> str:
        caption, address = self.text(figure.caption), figure.address("svg")
        image = f'<img alt="{caption}" src="{address}">'
        return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"


def write(booklet: Booklet, show: Show, layouts: Path | None) -> bytes:
    page = Layout("html", _Page(), layouts).whole(booklet, show)
    return page.replace("</head>", f"<style>\n{math_font_css(page)}</style>\n</head>", 1).encode()
