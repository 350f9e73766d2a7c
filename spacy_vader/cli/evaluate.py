"""`spacy-vader evaluate`: compare predictions with the gold labels or scores in a file."""

import json
from collections.abc import Iterator
from itertools import tee
from typing import Annotated

from spacy_vader.cli.corpus import open_corpus, print_input_notices
from spacy_vader.cli.options import (
    LabelOptions,
    Option,
    ReaderOptions,
    ScorerOptions,
    Sources,
    create_count_option,
)
from spacy_vader.cli.progress import show_progress
from spacy_vader.evaluation.run import DEFAULT_ERROR_TERM_COUNT, evaluate_predictions
from spacy_vader.io.readers.labelled_corpus import LabelledCorpus
from spacy_vader.io.writers.destination import check_output
from spacy_vader.lexicon.language_check import COMMAND_LANG_SYNTAX
from spacy_vader.rendering.evaluation import Evaluation
from spacy_vader.rendering.terminal import create_console

ROWS_PER_PROGRESS_UPDATE = 200

ErrorTermCount = Annotated[
    int, create_count_option("--words", "How many words behind the errors to list.")
]
AsJson = Annotated[bool, Option("--json", help="Print the metrics as JSON.")]


def evaluate(
    sources: Sources = None,
    *,
    error_term_count: ErrorTermCount = DEFAULT_ERROR_TERM_COUNT,
    as_json: AsJson = False,
    label_options: LabelOptions,
    reader_options: ReaderOptions,
    scorer_options: ScorerOptions,
) -> None:
    """Measure accuracy on labelled texts, and find the words behind the errors."""
    check_output(None, [*(sources or ["-"]), *scorer_options.input_paths])
    scorer = scorer_options.create_scorer()
    with (
        open_corpus(sources, reader_options) as table,
        show_progress("Evaluating", table.total_bytes) as update_progress,
    ):
        corpus = LabelledCorpus(table, reader_options.column, **vars(label_options))
        rows, rows_to_score = tee(corpus)

        def iter_texts() -> Iterator[str]:
            for row_index, row in enumerate(rows_to_score):
                scorer.check_length(row.text, str(row.location))
                if not row_index % ROWS_PER_PROGRESS_UPDATE:
                    update_progress(row_index, table.bytes_read)
                yield row.text

        language_check = scorer.create_language_check(COMMAND_LANG_SYNTAX)
        predictions = scorer.iter_predictions(language_check.iter_checked(iter_texts()))
        data = evaluate_predictions(
            zip(rows, predictions, strict=True), corpus.label_parser, error_term_count
        )
    print_input_notices(
        table, texts=corpus.text_column, labels=corpus.label_column, scores=corpus.score_column
    )
    if as_json:
        print(json.dumps(data.to_dict(), indent=2))
    else:
        create_console().print("", Evaluation(**vars(data)))
