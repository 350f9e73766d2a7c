"""Target spans and their opinions stay correct when tokens are merged or split."""

import pickle
import random

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span, SpanGroup

ASPECTS = {"food": ["pizza", "main course"], "service": ["staff"]}
TEXT = "New York City has good pizza. It has rude staff"
EXPECTED = [("pizza", "food", "positive"), ("staff", "service", "negative")]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    patterns = [{"label": "GPE", "pattern": "New York City"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("vader_sentiment", config={"lexicon": "vader"})
    nlp.add_pipe("merge_entities", name="merge_before")
    nlp.add_pipe("vader_targets", config={"aspects": ASPECTS})
    nlp.add_pipe("merge_entities", name="merge_after")
    nlp.disable_pipe("merge_before")
    return nlp


def describe_targets(doc):
    return [(span.text, span.label_, span._.opinion.label) for span in doc.spans["targets"]]


def merge_tokens(doc, *ranges):
    with doc.retokenize() as retokenizer:
        for start, end in ranges:
            retokenizer.merge(doc[start:end])


@pytest.mark.parametrize(
    "copy_doc",
    [
        lambda doc: doc,
        Doc.copy,
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: next(DocBin(docs=[doc], store_user_data=True).get_docs(doc.vocab)),
    ],
    ids=["original", "copy", "pickle", "DocBin"],
)
def test_merge_entities_after_targets_keeps_spans(nlp, copy_doc):
    doc = nlp(TEXT)
    assert doc[0].text == "New York City"
    assert describe_targets(copy_doc(doc)) == EXPECTED


def test_merge_entities_after_targets_exports_correct_offsets(nlp):
    exported = nlp(TEXT).to_json()["spans"]["targets"]
    assert [TEXT[span["start"] : span["end"]] for span in exported] == ["pizza", "staff"]


def test_merge_entities_before_targets_keeps_existing_spans(nlp):
    doc = nlp.make_doc("New York City has a bad tram")
    spans = [Span(doc, 6, 7, "vehicle", kb_id="Q1", span_id="first"), doc[:0], doc[7:]]
    doc.spans["targets"] = SpanGroup(doc, name="mine", attrs={"version": 2}, spans=spans)
    for name in ("entity_ruler", "vader_sentiment", "merge_before", "vader_targets"):
        nlp.get_pipe(name)(doc)
    group = doc.spans["targets"]
    assert describe_targets(doc)[0] == ("tram", "vehicle", "negative")
    assert [(span.start, span.end) for span in group] == [(4, 5), (0, 0), (5, 5)]
    assert (group[0].kb_id_, group[0].id_) == ("Q1", "first")
    assert (group.name, group.attrs) == ("mine", {"version": 2})


def test_merge_noun_chunks_expands_target_to_merged_token(nlp):
    doc = Doc(
        nlp.vocab,
        words=["The", "rude", "staff", "served", "good", "pizza"],
        pos=["DET", "ADJ", "NOUN", "VERB", "ADJ", "NOUN"],
        heads=[2, 2, 3, 3, 5, 3],
        deps=["det", "amod", "nsubj", "ROOT", "amod", "dobj"],
    )
    opinions = [span._.opinion for span in nlp(doc).spans["targets"]]
    nlp.create_pipe("merge_noun_chunks")(doc)
    assert describe_targets(doc) == [
        ("The rude staff", "service", "negative"),
        ("good pizza", "food", "positive"),
    ]
    assert [span._.opinion for span in doc.spans["targets"]] == opinions
    assert doc[:1]._.opinion == opinions[0]
    assert doc[:2]._.opinion is None


def test_targets_merged_into_one_token_keep_opinion_of_their_label(nlp):
    doc = nlp("Good pizza, rude staff, great main course")
    merge_tokens(doc, (0, len(doc)))
    food, service = doc._.opinions["food"], doc._.opinions["service"]
    assert [span._.opinion for span in doc.spans["targets"]] == [food, service, food]


def test_appended_span_and_copied_doc_are_realigned(nlp):
    doc = nlp(TEXT)
    assert describe_targets(doc) == EXPECTED
    doc.spans["targets"].append(doc[3:4])
    doc.spans["targets"].append(doc[2:3])
    for edited_doc in (doc.copy(), doc):
        merge_tokens(edited_doc, (0, 2))
        texts = [span.text for span in edited_doc.spans["targets"]]
        assert texts == ["pizza", "staff", "pizza", "good"]
    with pytest.raises(IndexError):
        doc.spans["targets"][4]


@pytest.mark.parametrize("seed", range(20))
def test_random_merges_and_splits_keep_each_target_on_its_characters(nlp, seed):
    generator = random.Random(seed)
    doc = nlp("We had a good main course there, and then the rude staff took our bad pizza away")
    original = [(span.start_char, span.end_char) for span in doc.spans["targets"]]
    for _ in range(4):
        start = generator.randrange(len(doc) - 1)
        merge_tokens(doc, (start, start + 2))
        token = generator.choice([token for token in doc if len(token) > 1])
        with doc.retokenize() as retokenizer:
            retokenizer.split(token, [token.text[0], token.text[1:]], [(token, 0), (token, 0)])
        if generator.random() < 0.5:
            continue
        spans = doc.spans["targets"]
        for index, (start, end) in enumerate(original):
            assert spans[index].start_char <= start < end <= spans[index].end_char
            assert spans[index]._.opinion is not None
