"""Find HTML tags, HTML entities and Markdown headings, and replace them with their visible text.

Only names that HTML defines count as markup, so "<3", "<sigh>" and "R&D;" stay text.
"""

import re
from html import unescape
from html.entities import html5
from typing import Final

# The start and end offsets of a piece of markup, and the visible text that replaces it.
MarkupEdit = tuple[int, int, str]

_PARAGRAPH_BREAK: Final = "\u2029"  # ends a sentence, as a blank line does
_BLOCK_TAGS: Final = """address article aside blockquote body caption center col colgroup dd details
    dialog div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr
    html legend li main menu nav ol optgroup option p pre section summary table tbody td tfoot th
    thead title tr ul"""
_OBJECT_TAGS: Final = "audio button canvas embed iframe img input object select svg textarea video"
_INLINE_TAGS: Final = """a abbr acronym area b base bdi bdo big blink cite code data del dfn em font
    i ins kbd label link map mark marquee meta nobr noscript o:p param path picture q rp rt ruby s
    samp script small source span strike strong style sub sup template time track tt u var wbr"""
_TAG_REPLACEMENTS: Final = {
    name: replacement
    for names, replacement in [
        (_BLOCK_TAGS, _PARAGRAPH_BREAK),
        (_OBJECT_TAGS, " "),
        (_INLINE_TAGS, ""),
        ("br", "\n"),
    ]
    for name in names.split()
}
_HIDDEN_CONTENT_CLOSERS: Final = {
    "<!--": re.compile("-->"),
    "script": re.compile(r"</script\s*>", re.IGNORECASE),
    "style": re.compile(r"</style\s*>", re.IGNORECASE),
}

# A tag has "<" only inside quotes, so no character is scanned for more than three tags.
_TAG: Final = r"""<(?P<name>/?[A-Za-z][\w:]*+)(?=[\s/>])(?P<rest>(?:[^<>"']|"[^"]*"|'[^']*')*+)>"""
_DECLARATION: Final = r"<(?:!--|(?i:!doctype|\?xml)\s[^<>]*+>)"
_ENTITY: Final = r"&(?:amp;){0,3}(?P<entity>\w{2,32}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});"
_HEADING: Final = r"#(?<![^\r\n]#)#{0,5} "
_HTML: Final = f"{_TAG}|{_DECLARATION}|{_ENTITY}"
_MARKUP: Final = re.compile(f"{_HTML}|{_HEADING}")
_MARKUP_IN_HEADING: Final = re.compile(rf"{_HTML}|[\r\n]|(?<= )#++ *+(?![^\r\n])")
_LINE_END: Final = re.compile(r"[ \t]*+\r?\n")
# Only these attributes may lack a value, so that "<a great film>" stays text.
_ATTRIBUTES: Final = re.compile(
    r"""(?:[\s/]|allowfullscreen|async|autoplay|checked|controls|defer|disabled|hidden|itemscope
    |loop|multiple|muted|noshade|nowrap|open|readonly|required|reversed|selected|data-[\w-]+)*+\Z
    |.*?\w(?:=|\s*+=\s*+["'])""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def strip_markup(text: str) -> str:
    """Return the visible text of `text`: tags and headings removed, and entities decoded."""
    edits = find_markup(text)
    return apply_edits(text, edits) if edits else text


def apply_edits(text: str, edits: list[MarkupEdit]) -> str:
    """Return `text` with the range of each edit replaced by that edit's visible text."""
    parts: list[str] = []
    previous_end = 0
    for start, end, replacement in edits:
        parts += [text[previous_end:start], replacement]
        previous_end = end
    return "".join(parts) + text[previous_end:]


def find_markup(text: str) -> list[MarkupEdit]:
    """Return the edits that replace the markup in `text` with visible text, in order."""
    edits: list[MarkupEdit] = []
    if not ("<" in text or "&" in text or ("#" in text and "# " in text)):
        return edits
    closers = _HIDDEN_CONTENT_CLOSERS.copy()
    offset = 0
    in_heading = False
    while match := (_MARKUP_IN_HEADING if in_heading else _MARKUP).search(text, offset):
        start, end = match.span()
        replacement: str | None
        if text[start] == "&":
            end, replacement = _parse_entity(match)
        elif text[start] == "<":
            end, replacement = _parse_tag(match, closers)
            # A newline next to <br>, or after a tag on its own line, only formats the source.
            starts_line = text[start - 1 : start] == "\n" and not (edits and edits[-1][1] == start)
            if not in_heading and (replacement == "\n" or (starts_line and replacement == "")):
                line_end = _LINE_END.match(text, end)
                end = line_end.end() if line_end else end
                replacement = "" if starts_line else replacement
        else:
            in_heading, replacement = not in_heading, _PARAGRAPH_BREAK
        if replacement is None:
            offset = start + 1
            continue
        if replacement == _PARAGRAPH_BREAK and _starts_block(match):
            # The break precedes the markup, so that the markup belongs to the sentence it starts.
            edits.append((start, start, replacement))
            replacement = ""
        edits.append((start, end, replacement))
        offset = end
    return edits


def _starts_block(match: re.Match[str]) -> bool:
    """Return whether `match` is an opening tag or the start of a Markdown heading."""
    name = match["name"]
    return not name.startswith("/") if name else match.re is _MARKUP and match[0][0] == "#"


def _parse_entity(match: re.Match[str]) -> tuple[int, str | None]:
    """Return the end offset and the decoded text of an entity; the text is None if it is unknown.

    Text that was escaped more than once, such as "&amp;lt;", is decoded fully.
    """
    name = match["entity"]
    if name.startswith("#") or f"{name};" in html5:
        return match.end(), unescape(f"&{name};")
    return match.start("entity"), "&" if match[0].startswith("&amp;") else None


def _parse_tag(match: re.Match[str], closers: dict[str, re.Pattern[str]]) -> tuple[int, str | None]:
    """Return the end offset and the visible text of a tag; the text is None if it is not HTML.

    A comment, a script or a style sheet extends to its closing delimiter. A delimiter that is not
    found is deleted from `closers`, because searching for it again would take quadratic time.
    """
    name = (match["name"] or match[0]).lower()
    replacement: str | None = None if name == "<!--" else ""
    if match["name"]:
        replacement = _TAG_REPLACEMENTS.get(name.removeprefix("/"))
        if replacement is None or not _ATTRIBUTES.match(match["rest"]):
            return match.end(), None
    if name in closers:
        if closer := closers[name].search(match.string, match.end()):
            return closer.end(), ""
        del closers[name]
    return match.end(), replacement
