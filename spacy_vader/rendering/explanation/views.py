"""The public `Explanation` class: the data of an explanation, with its views."""

from spacy_vader.explanation.data import ExplanationData
from spacy_vader.rendering.explanation.html import render_notebook_cell, stream_page
from spacy_vader.rendering.explanation.terminal import TerminalView
from spacy_vader.rendering.terminal import render_plain_text


class Explanation(ExplanationData):
    """The score of a text, its sentences, and its scored words, of which it is a sequence.

    It can be shown with `print`, with Rich and in Jupyter.
    """

    __slots__ = ()

    def to_html(self, title: str = "") -> str:
        """Render the explanation as a page.

        Args:
            title: The heading of the page.

        Returns:
            HTML that needs no script, network or other file.
        """
        return "".join(stream_page([("", self)], title))

    def _repr_html_(self) -> str:
        return render_notebook_cell(self)

    def __rich__(self) -> TerminalView:
        return TerminalView(self)

    def __repr__(self) -> str:
        return render_plain_text(self)
