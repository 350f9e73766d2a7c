"""A report's counts, checked against pandas, and its groups, duplicates and phrases."""

import unicodedata
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

from spacy_vader import InputError, add_sentiment, dataframes, load, report

EXAMPLES = Path(__file__).parents[2] / "examples"
ASPECTS = EXAMPLES / "aspects.txt"
LABELS = ["positive", "neutral", "negative"]
OVERRIDES = {"rude": -2, "helpful": 2, "crash": -2, "crashes": -2, "meh": -0.3}
OVERRIDES |= {"support": 1, "refund": -1}
LONG_TEXT = "The parcel arrived two weeks late and the box was damaged."


@pytest.fixture(scope="module")
def messages():
    return pd.read_csv(EXAMPLES / "messages.csv")


@pytest.fixture(scope="module")
def fields(messages):
    return report(messages, by="region", date="date", aspects=ASPECTS).to_dict()


@pytest.fixture(scope="module")
def ungrouped(messages):
    return report(messages, date="date", aspects=ASPECTS)


@pytest.fixture(scope="module")
def scored(messages):
    return add_sentiment(messages).assign(day=pd.to_datetime(messages["date"]))


def assert_distribution(distribution, labels):
    counts = labels.value_counts().reindex(LABELS, fill_value=0)
    assert [distribution[name] for name in ("count", *LABELS)] == [len(labels), *counts]
    signs = labels.map({"positive": 1, "neutral": 0, "negative": -1})
    assert distribution["net"] == pytest.approx(signs.mean())
    smoothed = pd.Series([*signs, 1, -1])
    margin = 1.959964 * smoothed.std(ddof=0) / len(smoothed) ** 0.5
    bounds = max(smoothed.mean() - margin, -1), min(smoothed.mean() + margin, 1)
    assert (distribution["low"], distribution["high"]) == pytest.approx(bounds, abs=1e-6)
    assert distribution["uncertain"] == (len(labels) < 30)


def test_totals_and_groups_match_pandas(fields, scored):
    labels, regions = scored["sentiment_label"], scored["region"]
    assert_distribution(fields["texts"], labels)
    groups = fields["groups"]
    assert [group["name"] for group in groups["largest"]] == list(regions.value_counts().index)
    for group in groups["largest"]:
        assert_distribution(group["texts"], labels[regions == group["name"]])
    assert_distribution(groups["missing"], labels[regions.isna()])


def test_trend_matches_pandas(fields, ungrouped, scored):
    trend, labels = fields["trend"], scored["sentiment_label"]
    months = labels.groupby(scored["day"].dt.month)
    for period, (_, month) in zip(trend["periods"], months, strict=True):
        assert_distribution(period["texts"], month)
    for half in ("earlier", "later"):
        in_half = scored["day"].between(trend[half]["start"], trend[half]["end"])
        assert_distribution(trend[half]["texts"], labels[in_half])
        assert trend["raw_change"][half] == trend[half]["texts"]["net"]
    assert vars(ungrouped.trend.change) == trend["raw_change"]
    assert_distribution(fields["dates"]["missing"], labels[scored["day"].isna()])
    assert fields["dates"]["unreadable"]["count"] == fields["dates"]["stray"]["count"] == 0


def test_aspects_match_pandas(ungrouped, scored):
    fields = ungrouped.to_dict()
    docs = load("en", aspects=str(ASPECTS)).pipe(scored["text"])
    labels = pd.DataFrame(
        {name: opinion["label"] for name, opinion in doc._.opinions.items()} for doc in docs
    )
    assert {aspect["name"] for aspect in fields["aspects"]} == set(labels)
    for aspect in fields["aspects"]:
        assert_distribution(aspect["mentions"], labels[aspect["name"]].dropna())
        is_negative = labels[aspect["name"]] == "negative"
        assert aspect["blame_by_period"] == list(is_negative.groupby(scored["day"].dt.month).sum())
        later = is_negative[scored["day"] >= fields["trend"]["later"]["start"]]
        assert aspect["change"]["later"] == pytest.approx(later.mean())


def test_sample_summary_names_top_aspect_and_trend(fields):
    assert "complain most about delivery" in fields["summary"]
    assert "It is getting worse" in fields["summary"]
    assert "Complaints about delivery rose" in fields["summary"]


def test_polars_and_shuffled_rows_give_same_report(messages, fields):
    polars_frame = pl.read_csv(EXAMPLES / "messages.csv", try_parse_dates=True)
    for frame in (polars_frame, messages.sample(frac=1, random_state=0)):
        assert report(frame, by="region", date="date", aspects=ASPECTS).to_dict() == fields


def build_groups(cells):
    return report(pd.DataFrame({"text": "good", "shop": cells}), by="shop", aspects=["tea"]).groups


def test_many_groups_list_largest_and_sum_others():
    groups = build_groups([7.0] * 40 + [None] * 3 + [float(shop) for shop in range(100, 400)])
    assert [(group.name, group.texts.count) for group in groups.largest[:2]] == [
        ("7", 40),
        ("100", 1),
    ]
    assert [group.texts.uncertain for group in groups.largest[:2]] == [False, True]
    assert (groups.other_groups, groups.others.count, groups.missing.count) == (286, 286, 3)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["west", "West", "West "], {"West": 3}),
        (["west", "west", "WEST", "Ｗｅｓｔ"], {"west": 4}),
        (["Café", unicodedata.normalize("NFD", "Café"), "Café", "CAFÉ"], {"Café": 4}),
        (["New  York", "New\xa0York", "new\tyork"], {"New York": 3}),
        (["Straße", "Straße", "STRASSE"], {"Straße": 3}),
        (
            ["Cafe", "Café", "NewYork", "New York"],
            {"Cafe": 1, "Café": 1, "NewYork": 1, "New York": 1},
        ),
    ],
)
def test_group_spellings_merge_under_majority_spelling(cells, expected):
    groups = build_groups(cells)
    assert {group.name: group.texts.count for group in groups.largest} == expected
    assert groups.other_groups == 0


def test_duplicates_in_other_batches_change_only_duplicate_count(messages, monkeypatch):
    monkeypatch.setattr(dataframes, "BATCH_ROW_COUNT", 50)
    copies = messages[messages["text"].str.len() >= 40][-60:]
    original, padded = (
        report(frame, by="region", date="date")
        for frame in (messages, pd.concat([messages, copies, copies]))
    )
    assert padded.to_dict() == original.to_dict() | {"duplicate_texts": 120}
    for view in (repr(padded), padded.to_html()):
        assert "Left out as copies of the same long text: 120 rows." in view
    assert "copies" not in original.to_html()


@pytest.mark.parametrize(
    ("options", "expected_count"),
    [({"by": "shop", "date": "day"}, 3), ({"by": "shop"}, 2), ({"date": "day"}, 2), ({}, 1)],
)
def test_duplicate_needs_same_day_and_group_only_where_given(options, expected_count):
    rows = [
        (LONG_TEXT, "West", "2024-03-01 09:00"),
        (f"{LONG_TEXT}\n", "west", "1 March 2024"),
        (LONG_TEXT, "East", "2024-03-01"),
        (LONG_TEXT, "West", "2024-03-02"),
    ]
    result = report(pd.DataFrame(rows, columns=["text", "shop", "day"]), **options)
    assert (result.texts.count, result.duplicate_texts) == (expected_count, 4 - expected_count)


@pytest.mark.parametrize(("length", "expected_count"), [(4, 3), (39, 3), (40, 1)])
def test_short_text_counts_each_time(length, expected_count):
    assert report(pd.DataFrame({"text": ["good".ljust(length, "!")] * 3})).texts.count == (
        expected_count
    )


def count_phrases(texts, **options):
    result = report(pd.DataFrame({"text": texts}), **options)
    return [
        {phrase.phrase: phrase.count for phrase in phrases}
        for phrases in (result.complaints, result.compliments)
    ]


def test_phrase_variants_count_together_once_per_text():
    texts = ["Not helpful.", "not very helpful", "It wasn't helpful.", "Rude, so rude.", "helpful"]
    texts += ["It won't connect.", "It won’t connect", "It isn't connecting."]
    texts += ["It crashes.", "It crashes!", "Another crash."]
    complaints, compliments = count_phrases(texts * 2, overrides=OVERRIDES)
    assert complaints == {"not helpful": 6, "won't connect": 6, "crashes": 6, "rude": 2}
    assert compliments == {"helpful": 2}


def test_cues_emoticons_and_questions_are_not_phrases():
    texts = ["No.", "It is not.", "Not at all.", "meh", ":( 😡", "Thanks!", "Is the driver rude?"]
    assert count_phrases(texts, overrides=OVERRIDES) == [{}, {}]


def test_aspect_term_is_phrase_only_if_its_opinion_is_negative():
    texts = ["The support is good.", "The refund was good, very good.", "A refund now."]
    phrases = count_phrases(texts, overrides=OVERRIDES, aspects=["support", "refund"])
    assert phrases == [{"refund": 1}, {"good": 2}]


def test_phrase_is_not_attributed_to_its_own_word():
    result = report(pd.DataFrame({"text": ["The app doesn't work."]}), aspects=["app", "work"])
    assert [(phrase.phrase, phrase.about) for phrase in result.complaints] == [
        ("doesn't work", {"app": 1})
    ]


def test_indonesian_spellings_count_together():
    texts = ["tidak bagus", "tidak bagus", "gak bagus", "tdk bagus", "enak"]
    assert count_phrases(texts, lang="id") == [{"tidak bagus": 4}, {"enak": 1}]


def test_suggested_aspects_are_flagged_on_page(messages, ungrouped):
    result = report(messages)
    assert "delivery" in [aspect.name for aspect in result.aspects]
    assert "these are suggested" in result.to_html()
    assert "these are suggested" not in ungrouped.to_html()


def test_empty_texts_count_as_neutral_with_note():
    result = report(pd.DataFrame({"text": ["good", None, " "]}))
    assert (result.texts.neutral, result.empty_texts) == (2, 2)
    assert "counted as neutral: 2 rows" in repr(result)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "shop"}, "by='shop' matches 0 columns.*'date', 'region', 'text'"),
        ({"date": "region"}, 'No cell of "region" reads as a date, such as'),
        ({"date": "date", "period": "hour"}, "use one of day, week, month, year"),
        ({"date_order": "dmy"}, "no column of dates"),
        ({"quotes": None}, "quotes=None is not valid; use one of masked, full, none"),
    ],
)
def test_invalid_option_raises_input_error(messages, options, message):
    with pytest.raises(InputError, match=message):
        report(messages[:5], **options)


def test_empty_frame_raises_input_error(messages):
    with pytest.raises(InputError, match="no rows"):
        report(messages[:0])
