"""A span group that stays valid when its Doc is retokenized."""

import struct
from contextlib import suppress

import srsly
from spacy.tokens import Doc, Span, SpanGroup

# spaCy's serialized span: id, kb_id, label, start, end, start_char and end_char. Only this form
# exposes the character offsets of a span whose token indices are out of range.
_SERIALIZED_SPAN = struct.Struct(">QQQllll")


class RealigningSpanGroup(SpanGroup):
    """A span group that updates its token indices when it is read after retokenization.

    spaCy's retokenizer does not adjust span groups and has no hook, so after a merge or a split an
    ordinary group covers the wrong tokens, or raises E035.
    """

    def __getitem__(self, index: int) -> Span:
        with suppress(IndexError):  # E035: the span now extends past the last token.
            span = super().__getitem__(index)
            tokens = span.doc[span.start : span.end]
            if tokens.start_char == span.start_char and tokens.end_char == span.end_char:
                return span
        self._realign_spans()
        return super().__getitem__(index)

    def to_bytes(self) -> bytes:
        """Serialize the group with current token indices."""
        self._realign_spans()
        return super().to_bytes()

    def copy(self, doc: Doc | None = None) -> SpanGroup:
        """Copy the group, optionally for another `doc`. The copy realigns itself too."""
        group = super().copy(doc)
        return RealigningSpanGroup(group.doc, name=group.name, attrs=group.attrs, spans=list(group))

    def _realign_spans(self) -> None:
        """Overwrite each span with the one that now covers its characters."""
        for index, span in enumerate(get_aligned_spans(self)):
            self[index] = span  # type: ignore[index]


def get_aligned_spans(group: SpanGroup) -> list[Span]:
    """List the spans of `group` by their original characters, expanded to whole current tokens."""
    doc, spans = group.doc, []
    for serialized in srsly.msgpack_loads(SpanGroup.to_bytes(group))["spans"]:
        span_id, kb_id, label, _, _, start, end = _SERIALIZED_SPAN.unpack(serialized)
        span = doc.char_span(start, end, label, kb_id, alignment_mode="expand", span_id=span_id)
        if span is None:  # An empty span at either end of the Doc.
            index = len(doc) if start else 0
            span = Span(doc, index, index, label, kb_id=kb_id, span_id=span_id)
        spans.append(span)
    return spans
