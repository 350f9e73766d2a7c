"""Rule-based suffix stripping."""

from collections.abc import Mapping


def strip_suffixes(
    word: str, replacements: Mapping[str, list[str]], max_suffix_length: int
) -> dict[str, list[str]]:
    """Return the candidate stems of `word` for each suffix that it has, longest suffix first.

    With `{"s": [""], "ies": ["y", "ie"]}`, "pies" gives `{"ies": ["py", "pie"], "s": ["pie"]}`.

    Args:
        word: The word, in lower case.
        replacements: The strings that may replace each suffix.
        max_suffix_length: The length of the longest suffix to try.
    """
    return {
        word[cut:]: [word[:cut] + replacement for replacement in replacements[word[cut:]]]
        for cut in range(max(len(word) - max_suffix_length, 0), len(word) + 1)
        if word[cut:] in replacements
    }
