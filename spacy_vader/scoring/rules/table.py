"""The rule table. Rules run in the order in which it lists them, and each sees earlier changes.

`Rule.REPEAT` has no row: it has no trigger, and `weights.py` applies it after all the others.
"""

from typing import Final

from spacy_vader.scoring.cues import (
    ADJACENT_NEGATOR,
    BACKGROUND_WORD,
    BELIEF_VERB,
    BOOSTER,
    BOOSTS_NEGATIVE_NOUN,
    BOOSTS_NEGATIVE_TERM,
    CLAUSE_INITIAL_CONTRAST,
    CONCESSION_WORD,
    CONDITION_WORD,
    CONTRAST_WORD,
    DAMPENER,
    DEGREE_MODIFIER,
    DETERMINER_NEGATOR,
    DIRECTION_WORD,
    EXCESS_WORD,
    EXPECTATION_WORD,
    MODAL_WORD,
    NAME_OPENER,
    NEGATOR,
    ONLY_AT_END,
    PAST_HABIT_WORD,
    PRESENT_TIME_WORD,
    QUANTITY,
    REFERENCE_WORD,
    REPORT_WORD,
    RIVAL_WORD,
    SCOPING_NEGATOR,
    STRESS_WORD,
    SUPPRESSED_BEFORE_COMMA,
    THAN_WORD,
    THIRD_PARTY,
    TRADING_CALL,
    TRAILING_BOOSTER,
    TRAILING_NEGATOR,
    WISH_WORD,
)
from spacy_vader.scoring.matches import POLITENESS_ONLY, STARTS_WITH_ANSWER, STARTS_WITH_CONTRAST
from spacy_vader.scoring.rules import (
    Rule,
    clauses,
    comparison,
    degree,
    direction,
    disambiguation,
    modality,
    negation,
    numeric,
    politeness,
    postposed_negation,
    proper_names,
)
from spacy_vader.scoring.rules.spec import RuleSpec, Stage
from spacy_vader.tokenization.word import (
    ALL_CAPS,
    ANY_SENTENCE,
    CUE_WITH_VALENCE,
    HAS_MATCH,
    IS_QUESTION,
    NUMERIC,
    TITLE_CASE,
)

RULE_TABLE: Final[dict[Stage, list[RuleSpec]]] = {
    Stage.BEFORE_MATCHING: [
        RuleSpec(None, TRADING_CALL, disambiguation.suppress_non_advisory_verb),
        RuleSpec(None, NAME_OPENER, proper_names.suppress_location_name, is_sign_dependent=True),
        RuleSpec(None, SUPPRESSED_BEFORE_COMMA, disambiguation.suppress_before_comma),
        RuleSpec(None, ONLY_AT_END, disambiguation.suppress_before_word),
        RuleSpec(None, CLAUSE_INITIAL_CONTRAST, disambiguation.mark_initial_contrast),
        RuleSpec(
            None,
            BOOSTS_NEGATIVE_TERM,
            disambiguation.mark_negative_term_booster,
            is_sign_dependent=True,
        ),
        RuleSpec(
            None,
            BOOSTS_NEGATIVE_NOUN,
            disambiguation.mark_negative_noun_booster,
            is_sign_dependent=True,
        ),
        RuleSpec(
            None,
            EXCESS_WORD,
            disambiguation.suppress_excess_meaning_also,
            requires="function_words",
        ),
        RuleSpec(
            None,
            EXCESS_WORD,
            disambiguation.mark_excess_as_booster,
            requires="pure_praise",
            is_sign_dependent=True,
        ),
        RuleSpec(
            None, DEGREE_MODIFIER | TRAILING_BOOSTER, disambiguation.resolve_modifier_with_valence
        ),
    ],
    Stage.BEFORE_WINDOW: [
        RuleSpec(Rule.NEGATION, DETERMINER_NEGATOR, negation.negate_after_determiner),
        RuleSpec(Rule.CAPITALS, ALL_CAPS, degree.boost_capitals),
    ],
    Stage.IN_WINDOW: [
        RuleSpec(Rule.BOOSTER, BOOSTER, degree.apply_booster),
        RuleSpec(Rule.DAMPENER, DAMPENER, degree.apply_dampener),
        RuleSpec(Rule.EXCESS, EXCESS_WORD, degree.make_excess_negative, is_sign_dependent=True),
        RuleSpec(Rule.STRESS, STRESS_WORD, degree.apply_stress, scans_window=True),
        RuleSpec(
            Rule.NEGATION,
            SCOPING_NEGATOR,
            negation.negate_in_window,
            condition=lambda lexicon: lexicon.grammar.negation.gap is None,
        ),
    ],
    Stage.AFTER_WINDOW: [
        # Cues before the match.
        RuleSpec(Rule.NEGATION, ADJACENT_NEGATOR, negation.negate_adjacent_word),
        RuleSpec(
            Rule.NEGATION,
            SCOPING_NEGATOR,
            negation.negate_across_gap,
            condition=lambda lexicon: lexicon.grammar.negation.gap is not None,
            is_sign_dependent=True,
        ),
        RuleSpec(
            Rule.NEGATION, BELIEF_VERB, negation.negate_belief_complement, is_sign_dependent=True
        ),
        # Cues that can follow the match.
        RuleSpec(Rule.BOOSTER, TRAILING_BOOSTER, degree.apply_trailing_booster),
        RuleSpec(
            Rule.DIRECTION,
            DIRECTION_WORD,
            direction.apply_nearest_direction,
            condition=lambda lexicon: not lexicon.grammar.cues.get("quantity_links"),
        ),
        RuleSpec(
            Rule.DIRECTION,
            DIRECTION_WORD,
            direction.apply_phrase_directions,
            requires="quantity_links",
        ),
        RuleSpec(Rule.FIGURES, REFERENCE_WORD, numeric.compare_amounts),
        RuleSpec(
            Rule.NEGATION,
            TRAILING_NEGATOR,
            postposed_negation.negate_preceding_match,
            is_sign_dependent=True,
        ),
        RuleSpec(Rule.NEGATION, TRAILING_NEGATOR, postposed_negation.negate_after_both_parts),
    ],
    Stage.AFTER_ENTRY_MATCHES: [
        RuleSpec(None, QUANTITY, direction.drop_unchanged_quantities),
        RuleSpec(
            None, DIRECTION_WORD, numeric.drop_ambiguous_directions, requires="loose_movements"
        ),
        RuleSpec(None, CUE_WITH_VALENCE, negation.drop_consumed_cues),
        RuleSpec(Rule.NEGATED_VERB, NEGATOR, negation.mark_negated_verb, requires="plain_verbs"),
        RuleSpec(
            Rule.LONE_NEGATOR, NEGATOR, negation.discount_lone_negator, requires="plain_verbs"
        ),
    ],
    Stage.AFTER_ALL_MATCHES: [
        # Rules whose scope is a clause.
        RuleSpec(Rule.CONCESSION, CONCESSION_WORD, modality.discount_concession),
        RuleSpec(Rule.CONDITION, CONDITION_WORD, modality.discount_conditional),
        RuleSpec(Rule.WISH, WISH_WORD, modality.invert_wish, is_sign_dependent=True),
        RuleSpec(Rule.WISH, MODAL_WORD, modality.invert_counterfactual, is_sign_dependent=True),
        RuleSpec(Rule.EXPECTATION, EXPECTATION_WORD, modality.invert_expectation),
        RuleSpec(Rule.PAST, PAST_HABIT_WORD, modality.invert_past_habit),
        RuleSpec(
            Rule.DENIAL, CONTRAST_WORD, modality.invert_denied_clause, requires="function_words"
        ),
        RuleSpec(Rule.COMPARISON, THAN_WORD | RIVAL_WORD, comparison.apply_comparison),
        RuleSpec(
            Rule.NAME, TITLE_CASE, proper_names.suppress_person_name, requires="personal_titles"
        ),
        RuleSpec(
            Rule.NAME, TITLE_CASE, proper_names.suppress_multiword_name, requires="name_leads"
        ),
        RuleSpec(Rule.NOT_A_RATING, NUMERIC, numeric.suppress_non_rating, requires="date_words"),
        RuleSpec(
            Rule.NAME, TITLE_CASE, proper_names.suppress_company_name, requires="company_words"
        ),
        # Rules whose scope is the sentence.
        RuleSpec(
            Rule.QUESTION, IS_QUESTION, modality.discount_question, requires="question_openers"
        ),
        RuleSpec(None, ANY_SENTENCE, modality.mark_answer, requires="yes_words"),
        RuleSpec(Rule.REPORT, REPORT_WORD, clauses.discount_report),
        RuleSpec(Rule.PAST, PRESENT_TIME_WORD, clauses.discount_superseded_opinion),
        RuleSpec(Rule.OPINION_OF_OTHERS, THIRD_PARTY, clauses.discount_third_party_opinion),
        RuleSpec(Rule.CONTRAST, CONTRAST_WORD, clauses.apply_contrast),
        RuleSpec(
            Rule.COURTESY,
            HAS_MATCH,
            politeness.discount_politeness,
            requires="courtesy_words",
            is_sign_dependent=True,
        ),
        RuleSpec(Rule.BACKGROUND, BACKGROUND_WORD, clauses.discount_background),
        # This must be last, because any other rule can attenuate a strong match.
        RuleSpec(
            Rule.WEAK_CUE,
            HAS_MATCH,
            degree.discount_weak_terms,
            condition=lambda lexicon: lexicon.scoring.weak_below > 0,
        ),
    ],
    Stage.AT_AGGREGATION: [
        RuleSpec(Rule.ANSWER, STARTS_WITH_ANSWER, modality.compute_answer_weight),
        RuleSpec(
            Rule.NEXT_SENTENCE_CONTRAST, STARTS_WITH_CONTRAST, clauses.compute_contrast_weight
        ),
        RuleSpec(Rule.COURTESY, POLITENESS_ONLY, politeness.compute_politeness_weight),
    ],
}
