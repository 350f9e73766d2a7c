"""The public `Report`, which renders itself as a page, a summary or JSON."""

import json
import os
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from spacy_vader.errors import InputError
from spacy_vader.io.atomic import write_atomic
from spacy_vader.rendering.html import render_template
from spacy_vader.rendering.report import charts, formatting
from spacy_vader.rendering.report.summary import list_row_notes, summarize_report
from spacy_vader.reporting.data import ReportData
from spacy_vader.reporting.periods import MIN_RELIABLE_TEXT_COUNT

FORMAT_BY_SUFFIX = {".html": "html", ".htm": "html", ".json": "json", "": "html"}
DEFAULT_TITLE = "Sentiment report"


class Report(ReportData):
    """A summary of many texts. Jupyter shows its page, and `print` shows its summary."""

    @property
    def summary(self) -> str:
        """The sentences that say what people complain about, and whether it is getting worse."""
        return " ".join(summarize_report(self))

    def to_dict(self) -> dict[str, Any]:
        """Convert the report to JSON-compatible values.

        Returns:
            The summary and every field, with dates as ISO strings.
        """
        fields: dict[str, Any] = json.loads(self.to_json())
        return fields

    def to_json(self) -> str:
        """Serialize the report as JSON.

        Returns:
            The content of `to_dict` as indented text.
        """
        fields = {"summary": self.summary} | asdict(self)
        return json.dumps(fields, ensure_ascii=False, indent=1, default=date.isoformat) + "\n"

    def to_html(self) -> str:
        """Render the report as a page.

        Returns:
            An HTML document that needs no script, network or other file.
        """
        return self._render_html("base.html")

    def to_bytes(self, format: str) -> bytes:
        """Encode the report as the content of a file.

        Args:
            format: "html" or "json".

        Returns:
            The page or the JSON in UTF-8.
        """
        return (self.to_json() if format == "json" else self.to_html()).encode(errors="replace")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the report to a file, atomically.

        Args:
            path: A name that ends in .html for the page, or in .json for the JSON.
        """
        write_atomic(path, self.to_bytes(get_report_format(path)))

    def _render_html(self, layout: str) -> str:
        """Render the report inside the template `layout`."""
        return render_template(
            "report/page.html",
            layout=layout,
            report=self,
            title=self.title or DEFAULT_TITLE,
            paragraphs=summarize_report(self),
            row_notes=list_row_notes(self),
            min_reliable_count=MIN_RELIABLE_TEXT_COUNT,
            charts=charts,
            formatting=formatting,
        )

    def _repr_html_(self) -> str:
        return self._render_html("fragment.html")

    def __repr__(self) -> str:
        return "\n".join([*summarize_report(self), *list_row_notes(self)])


def get_report_format(path: str | os.PathLike[str]) -> str:
    """Return "html" or "json", according to the suffix of `path`."""
    suffix = Path(path).suffix.lower()
    if suffix not in FORMAT_BY_SUFFIX:
        raise InputError(
            f"{path}: {suffix!r} is not a report format; end the name in .html or .json."
        )
    return FORMAT_BY_SUFFIX[suffix]
