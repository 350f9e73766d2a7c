"""Describe the parts of an explanation in words, for both the page and the terminal."""

from spacy_vader.explanation.data import ExplanationData, ScoredTarget, ScoredWord, Step
from spacy_vader.io.formatting import format_count, format_signed, truncate_text
from spacy_vader.result import Sentiment

MAX_TERM_LENGTH = 40
MAX_EVIDENCE_WORD_COUNT = 6


def describe_score(score: Sentiment) -> str:
    """Return the label and the compound of `score`, as in "positive +0.4404"."""
    return f"{score.label} {score.compound:+.4f}" if score.compound else f"{score.label} 0"


def describe_entry(word: ScoredWord) -> str:
    """Return "lexicon", followed by the matched entry if it is spelled differently from `word`."""
    if word.term.casefold() == word.text.casefold():
        return "lexicon"
    return f"lexicon {_quote_term(word.term)}"


def describe_step(step: Step) -> str:
    """Return the name of the rule of `step` with its cue, as in `negation "not"`."""
    rule = step.rule.replace("_", " ")
    return f"{rule} {_quote_term(step.cue)}" if step.cue else rule


def describe_target(target: ScoredTarget) -> str:
    """Return the text of `target`, followed by its aspect's name if that differs."""
    text = truncate_text(target.text, MAX_TERM_LENGTH)
    if target.name.casefold() == target.text.casefold():
        return text
    return f"{text} ({truncate_text(target.name, MAX_TERM_LENGTH)})"


def describe_evidence(target: ScoredTarget) -> str:
    """List the words behind the opinion of `target`, each with its contribution."""
    words = target.opinion.words
    parts = [
        f"{_quote_term(word.text)} {format_signed(word.contribution)}"
        for word in words[:MAX_EVIDENCE_WORD_COUNT]
    ]
    if omitted := words[MAX_EVIDENCE_WORD_COUNT:]:
        total = format_signed(sum(word.contribution for word in omitted))
        parts.append(f"{total} from {format_count(len(omitted), 'weaker word')}")
    return ", ".join(parts) or "no word judges it"


def describe_aggregation(explanation: ExplanationData) -> str:
    """Say how the contributions of the words were aggregated into the compound."""
    if not explanation.words:
        return "no word is in the lexicon"
    words = format_count(len(explanation), "scored word")
    if explanation.aggregate == "sentences":
        sentence_count = sum(bool(sentence.text) for sentence in explanation.sentences)
        return f"the mean of {format_count(sentence_count, 'sentence')}, with {words}"
    if explanation.aggregate == "mean":
        return f"from the mean of {words}"
    total = f"{format_signed(sum(word.contribution for word in explanation))} from {words}"
    emphasis = explanation.emphasis
    return f"{total}, {format_signed(emphasis)} from punctuation" if emphasis else total


def _quote_term(term: str) -> str:
    """Return `term` in double quotes, truncated to `MAX_TERM_LENGTH` characters."""
    return f'"{truncate_text(term, MAX_TERM_LENGTH)}"'
