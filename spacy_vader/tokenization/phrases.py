"""Merge the words of a sentence into the multi-word phrases of the lexicon."""

from spacy_vader.tokenization.word import (
    ALL_CAPS,
    BEFORE_COMMA,
    BEFORE_PAUSE,
    BEFORE_UNSPACED_STOP,
    MAX_GAP_LENGTH,
    NUMERIC,
    TITLE_CASE,
    TrieNode,
    Word,
)

# The trie node of a matched phrase (None if nothing matched), and the position after its last word.
PhraseMatch = tuple[TrieNode | None, int]


class PhraseMatcher:
    """A longest-match phrase matcher that edits a sentence's words in place.

    Args:
        boundary_flags: Trigger flags of the words after which no phrase continues.
        gap_blocking_flags: Trigger flags of the words that a gap cannot contain. A gap cannot
            contain a word with a valence either.
        non_initial_flag: Trigger flag of the phrases that cannot start a sentence.
        priority_flag: Class flag of the words and phrases that no phrase without it can overlap.
    """

    def __init__(
        self,
        boundary_flags: int,
        gap_blocking_flags: int,
        non_initial_flag: int,
        priority_flag: int,
    ) -> None:
        self._priority_flag = priority_flag
        self._default_search = _TrieSearch(boundary_flags, gap_blocking_flags, 0, 0)
        self._initial_search = _TrieSearch(boundary_flags, gap_blocking_flags, non_initial_flag, 0)
        self._priority_search = _TrieSearch(boundary_flags, gap_blocking_flags, 0, priority_flag)
        self._unbounded_priority_search = _TrieSearch(0, gap_blocking_flags, 0, priority_flag)

    def merge_phrase(self, words: list[Word], start: int) -> None:
        """Merge in place the longest phrase that starts at `words[start]`, if there is one."""
        if (node := words[start].phrase_node) is None:
            return
        second_word = words[start + 1]
        if node.after_gap is None and words[start].clitics is None and second_word.clitics is None:
            # Fast path: most bigrams that start a phrase, such as "in the", do not complete one.
            bigram_node = node.children.get(second_word.norm)
            third_bit = words[start + 2].norm_bit if start + 2 < len(words) else 0
            if bigram_node is None or not (
                bigram_node.term or bigram_node.next_norm_bits & third_bit
            ):
                return
        search = self._default_search if start else self._initial_search
        phrase, end = search.find_match(words, start, len(words))
        if self._priority_flag:
            for position in range(start, max(end, start + 1)):
                priority_phrase, priority_end = self._find_priority_match(words, position)
                if priority_phrase is not None and position == start:
                    phrase, end = priority_phrase, priority_end
                    break
                if priority_phrase is not None or words[position].class_flags & self._priority_flag:
                    phrase, end = search.find_match(words, start, position)
                    break
        if phrase is not None and end > start + 1:
            _merge_words(words, start, end, phrase)

    def _find_priority_match(self, words: list[Word], start: int) -> PhraseMatch:
        """Find the longest priority phrase at `start`. It spans a comma only if listed with one."""
        phrase, end = self._unbounded_priority_search.find_match(words, start, len(words))
        if phrase is None or "," in phrase.term:
            return phrase, end
        return self._priority_search.find_match(words, start, len(words))


class _TrieSearch:
    """A search for the longest phrase with all `required_class_flags` and no `excluded_flags`."""

    def __init__(
        self,
        boundary_flags: int,
        gap_blocking_flags: int,
        excluded_flags: int,
        required_class_flags: int,
    ) -> None:
        self._boundary_flags = boundary_flags
        self._gap_blocking_flags = gap_blocking_flags
        self._excluded_flags = excluded_flags
        self._required_class_flags = required_class_flags

    def find_match(self, words: list[Word], start: int, limit: int) -> PhraseMatch:
        """Find the longest phrase that starts at `start` and lies within `words[start:limit]`."""
        return self._extend_match(
            words, start + 1, limit, words[start].phrase_node, words[start].clitics
        )

    def _extend_match(
        self,
        words: list[Word],
        position: int,
        limit: int,
        node: TrieNode | None,
        clitics: list[str] | None,
    ) -> PhraseMatch:
        """Find the longest phrase that ends at `node` or continues from it in `words[position:]`.

        `clitics` are those of the previous word. A phrase may skip them, but a phrase that
        includes them wins a tie.
        """
        best_phrase: TrieNode | None = None
        clitic_phrase: TrieNode | None = None
        best_end = clitic_end = 0
        while node is not None:
            if node.term and position >= best_end and self._is_allowed(node):
                best_phrase, best_end = node, position
            if clitics is not None:
                for clitic_node in node.find_clitic_nodes(clitics):
                    phrase, end = self._extend_match(words, position, limit, clitic_node, None)
                    if phrase is not None and end >= clitic_end:
                        clitic_phrase, clitic_end = phrase, end
            if position >= limit or words[position - 1].trigger_flags & self._boundary_flags:
                break
            if node.after_gap is not None:
                phrase, end = self._match_across_gap(words, position, limit, node.after_gap)
                if end > best_end:
                    best_phrase, best_end = phrase, end
            node, clitics = node.get_child(words[position]), words[position].clitics
            position += 1
        return (clitic_phrase, clitic_end) if clitic_end >= best_end else (best_phrase, best_end)

    def _match_across_gap(
        self, words: list[Word], gap_start: int, limit: int, gap_node: TrieNode
    ) -> PhraseMatch:
        """Find the phrase that continues from `gap_node` after the shortest possible gap."""
        for position in range(gap_start, min(gap_start + MAX_GAP_LENGTH, limit - 1)):
            word = words[position]
            has_pause = (word.trigger_flags | words[position - 1].trigger_flags) & BEFORE_PAUSE
            if has_pause or word.valence or word.trigger_flags & self._gap_blocking_flags:
                break
            if gap_node.next_norm_bits & words[position + 1].norm_bit:
                phrase, end = self._extend_match(words, position + 1, limit, gap_node, None)
                if phrase is not None:
                    return phrase, end
        return None, 0

    def _is_allowed(self, phrase: TrieNode) -> bool:
        return (
            not phrase.trigger_flags & self._excluded_flags
            and phrase.class_flags & self._required_class_flags == self._required_class_flags
        )


def _merge_words(words: list[Word], start: int, end: int, phrase: TrieNode) -> None:
    """Replace `words[start:end]` with one head word for `phrase` and zero-length continuations."""
    trigger_flags = phrase.trigger_flags | words[end - 1].trigger_flags & (
        BEFORE_COMMA | BEFORE_PAUSE | BEFORE_UNSPACED_STOP | NUMERIC
    )
    case_flags = ALL_CAPS | TITLE_CASE
    for position in range(start, end):
        case_flags &= words[position].trigger_flags
    # The head of a cue is its last word, because its window is measured from there.
    head = end - 1 if phrase.valence is None else start
    class_flags = words[head].class_flags | phrase.class_flags
    merged = phrase.as_word(words[head].norm, trigger_flags | case_flags, end - start, class_flags)
    for position in range(start, end):
        words[position] = merged if position == head else words[position].as_phrase_continuation()
