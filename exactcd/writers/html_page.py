"""One HTML file that needs no network and no script."""

from base64 import b64encode
from pathlib import Path

from exactcd.text.booklet import Booklet, Figure, Show
from exactcd.writers.layout import Layout
from exactcd.writers.markup import Html
from exactcd.writers.math_font import math_font_css


class _Page(Html):
    def figure(self, figure: Figure) -> str:
        caption, picture = self.text(figure.caption), b64encode(figure.draw("svg")).decode()
        image = f'<img alt="{caption}" src="data:image/svg+xml;base64,{picture}">'
        return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"


def write(booklet: Booklet, show: Show, layouts: Path | None) -> bytes:
    page = Layout("html", _Page(), layouts).whole(booklet, show)
    return page.replace("</head>", f"<style>\n{math_font_css(page)}</style>\n</head>", 1).encode()
