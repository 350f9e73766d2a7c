"""What a report quotes, and what it keeps private."""

import random
import re

import pandas as pd
import pytest

from spacy_vader import report
from spacy_vader.reporting import quotes

PRIVATE_TEXTS = [
    "Terrible service. Call Maria Keller on +1 415 555 0100 or maria.keller@example.com, "
    "card 4111 1111 1111 1111.",
    "Refund failed again, my password is Hunter2x, account DE89370400440532013000 #1",
    "Great food",
]


def build_report(*texts, aspects=("tea",), **options):
    return report(pd.DataFrame({"text": texts}), aspects=list(aspects) or None, **options)


def format_quote(quote):
    """Return the quote's text with an asterisk on each side of every mark."""
    text = quote.text
    for start, end in reversed(quote.marks):
        text = f"{text[:start]}*{text[start:end]}*{text[end:]}"
    return text


def list_quotes(result):
    phrases = result.complaints + result.compliments
    return [format_quote(quote) for phrase in phrases for quote in phrase.quotes]


def render_all_views(result):
    page = result.to_html()
    return f"{result!r} {result.to_json()} {page[page.index('<body>') :]}".lower()


def test_default_quotes_hide_private_text_in_every_view():
    result = build_report(*PRIVATE_TEXTS, aspects=())
    assert not re.search(
        "maria|keller|555 0100|example.com|4111|hunter|de89", render_all_views(result)
    )
    assert sorted(list_quotes(result)) == [
        "*Great* food",
        "*Terrible* service…",
        "Refund *failed* again…",
    ]


def test_quote_mode_changes_only_quotes():
    masked, full, none = (
        build_report(*PRIVATE_TEXTS, aspects=["service"], quotes=mode)
        for mode in ("masked", "full", "none")
    )
    assert full.aspects[0].quotes[0].text == PRIVATE_TEXTS[0]
    assert list_quotes(none) == none.aspects[0].quotes == []
    assert "<li" not in none.to_html().partition("<body>")[2].replace("<line", "")
    assert masked.summary == full.summary == none.summary


@pytest.mark.parametrize(
    "private_text",
    [
        "maria.keller@example.com",
        "someone@example.org",
        "someone [at] example [dot] org",
        "someone at example dot org",
        "https://example.org/a,b;token=abc",
        "www.example.de",
        "bit.ly/help",
        "@someone",
        "some_one",
        "u/zorbix",
        "#zorbix",
        "zorbix.quandt",
        "+1 (415) 555-0100",
        "06 12 34 56 78",
        "06.12.34.56.78",
        "4 1 1 1",
        "4111\u200b1111",
        "1234",
        "０８１２３４",
        "٠١٢٣٤٥",
        "four one five five five",
        "hunter2",
        "X7",
        "correct#zorbix",
        "221B Baker Street",
        "12 elm street",
        "7 harvest lane",
        "Hauptstraße 5",
        "Maria Keller",
        "Oluwaseun Best",
        "MARIA KELLER",
        "ZORBIX LONG",
        "maria keller",
        "zorbix quandt",
        "J Price",
        "Anne-Marie O'Brien",
        "Łukasz Żółć",
        "Jose\u0301",
        "Иван Петров",
        "王伟",
        "Will",
    ],
)
def test_private_text_is_masked_at_any_position(private_text):
    start = build_report(f"{private_text} was awful to me")
    middle = build_report(f"It was awful that {private_text} was there")
    assert list_quotes(start) == ["[…] was *awful* to me"]
    assert list_quotes(middle) == ["It was *awful* that […] was there"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Awful that my password is sunflower now", "*Awful* that my password is […] now"),
        ("Awful that password zorbix was shown", "*Awful* that password […] was shown"),
        ("Awful that the cvv 123 was shown", "*Awful* that the cvv […] was shown"),
        ("The nurse named zorbix was awful", "The nurse named […] was *awful*"),
        ("It was awful of J. Price", "It was *awful* of […]"),
        ("Mr. Price was awful", "[…] was *awful*"),
        ("It was awful of mr zorbix", "It was *awful* of mr […]"),
        ("Bird's class was awful", "[…] class was *awful*"),
        ("An awful day in Springfield", "An *awful* day in […]"),
        ("An awful Table", "An *awful* […]"),
    ],
)
def test_private_text_is_recognized_by_context(text, expected):
    assert expected in list_quotes(build_report(text))


@pytest.mark.parametrize(
    "text",
    [
        "Pizza was *awful* and I know I'm right",
        "THE PIZZA WAS *AWFUL* AND I DIDN'T EAT IT",
        "The pizza was *Awful*!",
        "Will be leaving this *awful* pizza",
        "An *awful* 2nd visit at 10:30 for $15.99 and 20 minutes in the drive thru",
        "The hotcakez were *awful* as usual",
        "The 5 star place has *awful* pizza/pasta",
    ],
)
def test_ordinary_text_is_not_masked(text):
    assert text in list_quotes(build_report(text.replace("*", "")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kurirnya Budi Santoso kasar sekali", "Kurirnya […] *kasar* sekali"),
        ("pak sukirno kasar sekali", "pak […] *kasar* sekali"),
        ("kurir kasar di jl. merdeka no. 12", "kurir *kasar* di […]"),
        ("kurir kasar minta otp 123", "kurir *kasar* minta otp […]"),
    ],
)
def test_indonesian_private_text_is_masked(text, expected):
    assert list_quotes(build_report(text, lang="id")) == [expected]


def test_aspects_and_shown_groups_are_not_masked():
    groups = [f"Shop {index}" for index in range(14)] * 3 + ["Zorbix"] * 3 + ["Quandt"]
    texts = [""] * 45 + ["The awful PS5 and Toasters of Zorbix and Quandt"]
    frame = pd.DataFrame({"text": texts, "shop": groups})
    result = report(frame, by="shop", aspects={"goods": ["ps5", "toaster"]})
    assert list_quotes(result) == ["The *awful* PS5 and Toasters of Zorbix and […]"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I am pregnant, the soup was awful; we left.", "…the soup was *awful*…"),
        ("I am pregnant but the soup was awful.", "…the soup was *awful*."),
        ("We came.The 4.5 l soup was awful\nso we left", "…The 4.5 l soup was *awful*…"),
    ],
)
def test_masked_quote_is_one_clause(text, expected):
    assert list_quotes(build_report(text)) == [expected]


@pytest.mark.parametrize("mode", ["masked", "full"])
def test_markup_and_attributes_are_not_quoted(mode):
    link = f'<a title="{"x " * 300}" href="mailto:secret">soup</a>'
    result = build_report(f"<!-- secret -->The {link} &amp; tea were <b>awful</b>", quotes=mode)
    assert list_quotes(result) == ["The soup & tea were *awful*"]


def test_private_text_written_with_markup_is_masked():
    result = build_report("Awful mail from some<b>one</b>&#64;example.org and &#77;aria")
    assert list_quotes(result) == ["*Awful* mail from […] and […]"]


@pytest.mark.parametrize(
    "text", ["We met Joy", "My password is awesome", "The user is zorbix7,stupid"]
)
def test_private_lexicon_word_is_not_a_phrase(text):
    result = build_report(text, text)
    assert result.texts.neutral == 0
    assert result.complaints == result.compliments == []


def test_names_and_handles_are_not_suggested_as_aspects():
    subjects = ["Maria", "maria", "Zorbix", "QUANDT", "@helpdesk", "Delivery", "The turbine"]
    result = build_report(*[f"{subject} was awful." for subject in subjects] * 3, aspects=())
    assert {aspect.name for aspect in result.aspects} == {"delivery", "turbine"}
    assert not re.search("maria|zorbix|quandt|helpdesk", render_all_views(result))


@pytest.mark.parametrize(
    ("cell", "mode", "expected"),
    [
        ("ask Maria on 415 555 0100", "masked", "ask […] on […]"),
        ("123-45-6789", "masked", "[…]"),
        ("2024-02-31", "masked", "2024-02-31"),
        ("ask Maria", "full", "ask Maria"),
        ("ask Maria", "none", None),
    ],
)
def test_unreadable_date_example_follows_quote_mode(cell, mode, expected):
    frame = pd.DataFrame({"text": "good", "day": ["2024-03-01", cell]})
    assert report(frame, date="day", quotes=mode).dates.unreadable_example == expected


def test_secret_at_any_distance_from_mark_is_not_cut_open():
    generator = random.Random(0)
    secrets = ["4111 2222 3333 4444", "zq@zqzq.example", "Zqz Qzq", "zqzq9zqzq", "https://z.q/zq"]
    for _ in range(60):
        before, after = (
            " ".join(generator.choices(["and", "a", "table", *secrets], k=generator.randrange(40)))
            for _ in range(2)
        )
        (quote,) = list_quotes(build_report(f"so {before} and awful and {after} so"))
        assert set(re.findall(r"[\w*]+", quote)) - {"so", "and", "a", "table"} == {"*awful*"}


@pytest.mark.parametrize("mode", ["masked", "full"])
def test_quotes_are_short_distinct_and_marked(mode):
    clause = "<b>The</b> staff &amp; cook were not very helpful. "
    texts = ["We sat down. " * 50 + clause + "So. " * 90, *["The staff were not helpful."] * 9]
    (phrase,) = build_report(*texts, aspects=["staff"], quotes=mode).complaints
    marked = [[quote.text[start:end] for start, end in quote.marks] for quote in phrase.quotes]
    assert marked == [["not", "helpful"], ["not helpful"]]
    assert len(phrase.quotes[0].text) <= 152 and phrase.quotes[0].text[0] == "…"
    assert phrase.about["staff"] >= 9


def test_long_text_is_hashed_once_for_all_its_phrases(monkeypatch):
    hashed = []
    monkeypatch.setattr(quotes, "crc32", lambda data: hashed.append(data) or 0)
    result = build_report("Awful tea. Rude staff. Dirty room. " * 20)
    assert (len(result.complaints), len(hashed)) == (3, 1)
