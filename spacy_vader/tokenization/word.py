"""The word type that the scoring rules read, its flags, and the trie of multi-word phrases."""

from typing import Final

from mypy_extensions import mypyc_attr

# Trigger flags. The lowest bits describe how a word is written.
ALL_CAPS: Final = 1 << 0
TITLE_CASE: Final = 1 << 1
NUMERIC: Final = 1 << 2  # a known word that starts with a digit, or a phrase that ends in one
BEFORE_COMMA: Final = 1 << 3
BEFORE_PAUSE: Final = 1 << 4  # a comma, a dash or similar punctuation follows
BEFORE_UNSPACED_STOP: Final = 1 << 5  # ".", "!" or "?" and the next word follow, with no space
EMOJI: Final = 1 << 6
EMOTICON: Final = 1 << 7
# The next four bits describe a whole sentence.
ANY_SENTENCE: Final = 1 << 8
HAS_MATCH: Final = 1 << 9  # contains a lexicon match
IS_QUESTION: Final = 1 << 10  # contains a single "?"
IS_EMPHATIC: Final = 1 << 11  # contains "!" or "??"
# The word is both a cue and a scored entry; its context decides which applies.
CUE_WITH_VALENCE: Final = 1 << 12
ORTHOGRAPHIC_FLAGS: Final = CUE_WITH_VALENCE - 1
# The rule registry assigns one bit to each cue list, starting here.
FIRST_CUE_FLAG: Final = CUE_WITH_VALENCE << 1

# In a phrase such as "let * down", the wildcard matches a few words that neither score nor negate.
GAP_WILDCARD: Final = "*"
MAX_GAP_LENGTH: Final = 3

_ALL_NORM_BITS: Final = -1
_NORM_BIT_COUNT: Final = 60


def _compute_norm_bit(norm: str) -> int:
    """Hash `norm` to one bit of a Bloom filter, which rules out most phrases without a lookup."""
    return 1 << hash(norm) % _NORM_BIT_COUNT


# The garbage collector does not track a compiled acyclic class, which saves a tenth of the time.
@mypyc_attr(acyclic=True)
class TrieNode:
    """A node in a trie of phrases keyed by word norms. `term` is set where a phrase ends."""

    __slots__ = (
        "_cached_word",
        "after_gap",
        "children",
        "class_flags",
        "next_norm_bits",
        "term",
        "trigger_flags",
        "valence",
    )

    def __init__(self) -> None:
        self.children: dict[str, TrieNode] = {}
        self.after_gap: TrieNode | None = None  # the child for `GAP_WILDCARD`
        self.next_norm_bits = 0  # a Bloom filter of the norms that may come next
        self.term = ""
        self.valence: float | None = None
        self.trigger_flags = 0
        self.class_flags = 0
        self._cached_word: Word | None = None

    def as_word(self, norm: str, trigger_flags: int, length: int, class_flags: int) -> "Word":
        """Return one word that represents this phrase, reusing the last one if it is equal."""
        word = self._cached_word
        if (
            word is None
            or word.trigger_flags & ~CUE_WITH_VALENCE != trigger_flags
            or word.length != length
            or word.class_flags != class_flags
            or word.norm != norm
        ):
            word = self._cached_word = Word(
                norm, trigger_flags, self.term, self.valence, None, length, class_flags
            )
        return word

    def insert_path(self, norms: list[str], allow_gaps: bool = False) -> "TrieNode":
        """Return the descendant at the path `norms`, creating any missing nodes.

        With `allow_gaps`, a `GAP_WILDCARD` between two other norms is a gap and not a literal.
        """
        node = self
        for index, norm in enumerate(norms):
            if allow_gaps and norm == GAP_WILDCARD and 0 < index < len(norms) - 1:
                node.after_gap = node.after_gap or TrieNode()
                node.next_norm_bits = _ALL_NORM_BITS
                node = node.after_gap
                continue
            child = node.children.get(norm)
            if child is None:
                child = node.children[norm] = TrieNode()
                node.next_norm_bits |= _compute_norm_bit(norm)
            node = child
        return node

    def get_child(self, word: "Word") -> "TrieNode | None":
        """Return the child node for `word`, or None if no phrase continues with it."""
        return self.children.get(word.norm) if self.next_norm_bits & word.norm_bit else None

    def find_clitic_nodes(self, clitics: list[str]) -> list["TrieNode"]:
        """Return the descendants that subsequences of `clitics` lead to, the deepest last."""
        nodes = [self]
        for clitic in clitics:
            nodes += [node.children[clitic] for node in nodes if clitic in node.children]
        return nodes[1:]


@mypyc_attr(acyclic=True)
class Word:
    """A word with its lexicon data. All occurrences share one object, so rules must not mutate it.

    Attributes:
        norm: The normalized form. It is empty for a URL, an email address or an @mention.
        trigger_flags: Bits for how the word is written and for the cue lists that trigger rules.
        term: The lexicon entry that supplies the valence.
        valence: The entry's valence, or None if the word is not scored.
        phrase_node: The trie node of the phrases that start with this word.
        length: The number of words that it represents; 0 for the other words of a merged phrase.
        class_flags: Bits for the word classes, which rules test but are not triggered by.
        clitics: The norms of its reduplication and clitics, which a phrase may require.
        additive_node: The trie node of the additive n-grams that start with this word. The engine
            sets it.
        norm_bit: The Bloom filter bit of `norm`.
        next_norm_bits: A phrase can start here only if the next word's `norm_bit` is among these.
    """

    __slots__ = (
        "_continuation",
        "additive_node",
        "class_flags",
        "clitics",
        "length",
        "next_norm_bits",
        "norm",
        "norm_bit",
        "phrase_node",
        "term",
        "trigger_flags",
        "valence",
    )

    def __init__(
        self,
        norm: str,
        trigger_flags: int = 0,
        term: str = "",
        valence: float | None = None,
        phrase_node: TrieNode | None = None,
        length: int = 1,
        class_flags: int = 0,
        clitics: list[str] | None = None,
    ) -> None:
        # The engine reads the first four attributes of every word, so they are adjacent in memory.
        self.trigger_flags = (
            trigger_flags | CUE_WITH_VALENCE
            if valence is not None and trigger_flags > ORTHOGRAPHIC_FLAGS
            else trigger_flags
        )
        self.valence = valence
        self.norm_bit = _compute_norm_bit(norm)
        self.next_norm_bits = (
            0 if phrase_node is None else _ALL_NORM_BITS if clitics else phrase_node.next_norm_bits
        )
        self.norm = norm
        self.term = term
        self.phrase_node = phrase_node
        self.additive_node: TrieNode | None = None
        self.length = length
        self.class_flags = class_flags
        self.clitics = clitics
        self._continuation: Word | None = None

    @property
    def affects_scoring(self) -> bool:
        """Whether the word is a cue, has a valence or starts a phrase."""
        return (
            self.trigger_flags > ORTHOGRAPHIC_FLAGS
            or self.valence is not None
            or self.phrase_node is not None
        )

    def with_form(self, norm: str, trigger_flags: int, clitics: list[str] | None) -> "Word":
        """Return a word with the same lexicon entry and the given norm, flags and clitics."""
        return Word(
            norm,
            trigger_flags,
            self.term,
            self.valence,
            self.phrase_node,
            self.length,
            self.class_flags,
            clitics,
        )

    def clear_flags(self, flags: int) -> "Word":
        """Return a copy in which the trigger flags in `flags` are cleared."""
        return self.with_form(self.norm, self.trigger_flags & ~flags, self.clitics)

    def as_suppressed(self) -> "Word":
        """Return a copy that has no valence and triggers no rule."""
        flags = self.trigger_flags & ORTHOGRAPHIC_FLAGS
        return Word(self.norm, flags, class_flags=self.class_flags)

    def as_phrase_continuation(self) -> "Word":
        """Return a suppressed copy of length 0, for a phrase that another word represents."""
        if self._continuation is None:
            self._continuation = Word(
                self.norm,
                self.trigger_flags & ORTHOGRAPHIC_FLAGS,
                length=0,
                class_flags=self.class_flags,
            )
        return self._continuation


# A word with its start and end offsets. A plain tuple, because one is created for each new word.
WordSpan = tuple[Word, int, int]
