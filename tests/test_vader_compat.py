"""`SentimentIntensityAnalyzer`, compared with vaderSentiment's class."""

import copy
import pickle

import pytest
from vaderSentiment import vaderSentiment as vader

from spacy_vader import InputError, SentimentIntensityAnalyzer, analyze

TEXTS = ["VADER is smart, handsome, and funny!", "not good", "very zorp", "Good, bad.", "", "a 🚀"]
# In each script, `a` is the analyzer and `use()` scores the texts with it.
EDIT_SCRIPTS = [
    "pass",
    "a.lexicon['zorp'] = 2",
    "a.lexicon['good'] = -10",
    "a.lexicon.update({'zorp': 3}, good=0.5)",
    "a.lexicon |= {'zorp': -1}",
    "a.lexicon.setdefault('zorp', 1)",
    "a.lexicon.pop('good')",
    "del a.lexicon['bad']",
    "a.lexicon.clear()",
    "a.lexicon['zorp'] = 2; use(); a.lexicon.popitem()",
    "a.lexicon = {'zorp': 1.5}",
    "a.lexicon = {**a.lexicon, 'good': 3}; use(); a.lexicon['good'] = -1",
    "entries = a.lexicon; use(); entries['good'] = -1",
    "a.lexicon = entries = {'good': 1}; use(); entries['good'] = -1",
    "a.lexicon = entries = {'good': 1}; use(); entries['zorp'] = -1",
    "b = type(a)(); a.lexicon = b.lexicon; use(); b.lexicon['zorp'] = 2",
    "a.lexicon.clear(); use(); a.lexicon = a.make_lex_dict()",
    "a.lexicon.update({'rocket': 4})",
    "a.lexicon['rocket'] = 4; use(); del a.lexicon['rocket']",
    "a.lexicon = entries = {'rocket': 1}; use(); entries['rocket'] = -1",
]


def score_texts(analyzer):
    return [list(analyzer.polarity_scores(text).items()) for text in TEXTS]


def get_compound(analyzer, text):
    return analyzer.polarity_scores(text)["compound"]


def run_script(script, analyzer):
    score_texts(analyzer)
    exec(script, {"a": analyzer, "use": lambda: score_texts(analyzer)})
    return analyzer


def run_script_on_both(script):
    return run_script(script, SentimentIntensityAnalyzer()), run_script(
        script, vader.SentimentIntensityAnalyzer()
    )


@pytest.fixture
def lexicon_path(tmp_path):
    path = tmp_path / "my lexicon.txt"
    path.write_text("zorp\t5.5\t0.5\t[2, 3]\ngood\t-1\t0.5\t[-1, -1]\nrocket\t2\t0.5\t[2, 2]")
    return path


@pytest.mark.parametrize("script", EDIT_SCRIPTS)
def test_edited_lexicon_scores_as_in_vader(script):
    analyzer, reference = run_script_on_both(script)
    unpickled = pickle.loads(pickle.dumps(analyzer))
    assert score_texts(unpickled) == score_texts(analyzer) == score_texts(reference)


def test_edit_does_not_affect_other_analyzers():
    analyzer = SentimentIntensityAnalyzer()
    before = score_texts(analyzer)
    for other in (copy.deepcopy(analyzer), pickle.loads(pickle.dumps(analyzer)), type(analyzer)()):
        assert score_texts(run_script("a.lexicon['good'] = -3", other)) != before
    assert score_texts(analyzer) == before
    assert analyze("good", lexicon="vader").compound > 0


def test_editing_word_of_emoji_name_rescores_emoji_as_in_vader():
    script = "a.lexicon.update(moon=3, fire=3, broken=-4, bear=-2); del a.lexicon['gift']"
    analyzer, reference = run_script_on_both(script + "; del a.lexicon['heart']")
    for text in ["🌙", "🔥🔥!", "💔", "so 🐻", "❤"]:
        assert get_compound(analyzer, text) == get_compound(reference, text)


def test_emoji_with_its_own_new_valence_ignores_its_name():
    analyzer = run_script("a.lexicon.update({'rocket': 4, '🚀': -4})", SentimentIntensityAnalyzer())
    assert get_compound(analyzer, "🚀") == -get_compound(analyzer, "rocket") < 0


def test_emoji_follows_unicode_name_where_vader_description_differs():
    # VADER has "chart increasing" and "chart decreasing"; Unicode, "chart with upwards trend".
    analyzer, reference = run_script_on_both("a.lexicon.update(upwards=4, decreasing=-4)")
    assert [get_compound(analyzer, emoji) for emoji in "📈📉"] == [0.7184, 0]
    assert [get_compound(reference, emoji) for emoji in "📈📉"] == [0, -0.7184]


def test_lexicon_file_replaces_words_and_keeps_emoji(lexicon_path):
    expected = score_texts(vader.SentimentIntensityAnalyzer(str(lexicon_path)))
    urls = [f"file:{lexicon_path}", lexicon_path.as_uri(), f"nltk:/{lexicon_path.as_uri()[8:]}"]
    for lexicon_file in (lexicon_path, str(lexicon_path), *urls):
        analyzer = SentimentIntensityAnalyzer(lexicon_file=lexicon_file)
        assert score_texts(analyzer) == expected
    assert get_compound(analyzer, "😍") > 0


def test_overrides_apply_on_top_of_lexicon_file(lexicon_path):
    analyzer = SentimentIntensityAnalyzer(lexicon_path, overrides={"good": 4, "zorp": None})
    assert [get_compound(analyzer, text) for text in ("good", "zorp")] == [0.7184, 0]


@pytest.mark.parametrize(
    "resource",
    [
        "sentiment/vader_lexicon/vader_lexicon.txt",
        "sentiment/vader_lexicon.zip/vader_lexicon/vader_lexicon.txt",
        "nltk:sentiment/vader_lexicon/vader_lexicon.txt",
        "nltk:sentiment/vader_lexicon.zip/vader_lexicon/vader_lexicon.txt",
        "file:///data/nltk_data/sentiment/vader_lexicon.zip/vader_lexicon/vader_lexicon.txt",
        r"C:\nltk_data\sentiment\vader_lexicon.zip\vader_lexicon\vader_lexicon.txt",
    ],
)
def test_nltk_resource_name_selects_bundled_lexicon(resource):
    assert SentimentIntensityAnalyzer(resource).lexicon == SentimentIntensityAnalyzer().lexicon


def test_unzipped_nltk_file_is_read_when_given_by_path(tmp_path):
    path = tmp_path / "sentiment" / "vader_lexicon" / "vader_lexicon.txt"
    path.parent.mkdir(parents=True)
    path.write_text("good\t-4\n")
    assert get_compound(SentimentIntensityAnalyzer(str(path)), "good") == -0.7184


def test_unbundled_language_accepts_lexicon_file(tmp_path):
    path = tmp_path / "es.txt"
    path.write_text("bueno\t4\t0.5\t[4, 4]\nhorrible\t-5\t0.5\t[-5, -5]\n")
    analyzer = SentimentIntensityAnalyzer(lexicon_file=path, lang="es", negators=["no"])
    compounds = [get_compound(analyzer, text) for text in ("Es bueno", "horrible", "good")]
    assert compounds == [0.7184, -0.7906, 0]
    assert get_compound(analyzer, "No es bueno") < 0


def test_unbundled_language_keeps_rules_of_saved_lexicon_file(request):
    path = request.path.parent / "stored" / "release-0.2.0" / "french-lexicon.tsv"
    analyzer = SentimentIntensityAnalyzer(lexicon_file=path, lang="fr")
    assert get_compound(analyzer, "pas bon") == analyze("pas bon", "fr", lexicon=path).compound < 0


@pytest.mark.parametrize("settings", [{"lang": "id"}, {"lexicon": "default"}])
def test_language_and_settings_score_as_in_analyze(settings):
    text = "enak, but overpriced"
    compound = get_compound(SentimentIntensityAnalyzer(**settings), text)
    assert compound == analyze(text, **settings).compound != 0


def test_invalid_valence_or_unsupported_file_raises():
    with pytest.raises(InputError, match='"zorp" is'):
        score_texts(run_script("a.lexicon['zorp'] = 'high'", SentimentIntensityAnalyzer()))
    with pytest.raises(InputError, match="emoji_lexicon"):
        SentimentIntensityAnalyzer(emoji_lexicon="mine.txt")
    with pytest.raises(InputError, match="nltk_data is not searched"):
        SentimentIntensityAnalyzer("nltk:sentiment/mine.txt")
