"""Diagnostic plots of an LSS model, as Matplotlib figures."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from spacy_vader.errors import InputError, require_extra
from spacy_vader.lss.model import MinN, Model
from spacy_vader.lss.terms import Document

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# A colorblind-safe palette.
GRAY, BLUE, ORANGE, DARK_GRAY = "#a6a6a6", "#0072b2", "#d55e00", "#333333"
LABEL_COUNT_PER_POLE = 10
# Candidate label positions: the offset in points, and the horizontal and vertical alignment.
LABEL_POSITIONS = (
    ((5, 0), "left", "center"),
    ((-5, 0), "right", "center"),
    ((0, 5), "center", "bottom"),
    ((0, -5), "center", "top"),
)


def plot_lengths(model: Model, documents: Iterable[Document], min_n: MinN = "auto") -> "Figure":
    """Plot document scores against document lengths, without and with `min_n`.

    Args:
        model: The model that scores the documents.
        documents: Strings, Docs, Spans or lists of tokens.
        min_n: The minimum divisor for the right panel, or "auto".

    Returns:
        A pyplot figure with two panels.
    """
    figure, panels = _create_figure(panel_count=2, size=(9, 3.8))
    min_n = model.resolve_min_n(min_n)
    token_lists = list(model.terms_in(documents))
    lengths = model.count_known(token_lists)
    if not lengths.any():
        raise InputError("None of the documents has a term that the model knows.")
    # Lengths are integers, so the points would overlap without jitter.
    x_values = lengths + np.random.default_rng(0).uniform(-0.3, 0.3, len(lengths))
    is_short = lengths < min_n
    alpha = float(np.clip(25 / np.sqrt(len(lengths)), 0.1, 0.8))
    for axes, title, panel_min_n in zip(panels, ("Raw", "Robust"), (0, min_n), strict=True):
        scores = model.predict(token_lists, panel_min_n)
        for mask, color in ((~is_short, BLUE), (is_short, ORANGE)):
            axes.scatter(x_values[mask], scores[mask], 9, color, alpha=alpha, linewidths=0)
        axes.axvline(max(min_n - 0.5, 0), color=DARK_GRAY, linewidth=0.8, linestyle="--")
        axes.set_title(f"{title}: min_n = {panel_min_n:g}", loc="left")
        axes.set_xlabel("Length (tokens with a polarity)")
    panels[0].set_ylabel("Score")
    return figure


def plot_terms(model: Model, highlight: Iterable[str] | None = None) -> "Figure":
    """Plot each term's frequency against its polarity.

    Args:
        model: The model whose terms to plot.
        highlight: The terms to label besides the seeds; by default the extremes of the scale.

    Returns:
        A pyplot figure.
    """
    figure, (axes,) = _create_figure(panel_count=1, size=(9, 5.5))
    from matplotlib import ticker

    points = {term: (polarity, model.frequency[term]) for term, polarity in model.polarity.items()}
    ranked = sorted(model.polarity.keys() - model.seeds.keys(), key=model.polarity.__getitem__)
    if highlight is None:
        highlight = [*ranked[:LABEL_COUNT_PER_POLE], *reversed(ranked[-LABEL_COUNT_PER_POLE:])]
    highlighted = [term for term in highlight if term in points and term not in model.seeds]
    positive_seeds = [term for term, weight in model.seeds.items() if weight > 0]
    negative_seeds = [term for term, weight in model.seeds.items() if weight <= 0]
    series: list[tuple[list[str], dict[str, Any]]] = [
        (ranked, {"s": 7, "c": GRAY, "alpha": 0.6, "label": "terms"}),
        (highlighted, {"s": 12, "c": DARK_GRAY}),
        (positive_seeds, {"s": 45, "c": BLUE, "marker": "^", "label": "seeds above 0"}),
        (negative_seeds, {"s": 45, "c": ORANGE, "marker": "v", "label": "seeds below 0"}),
    ]
    for terms, style in series:
        if terms:
            axes.scatter(*zip(*(points[term] for term in terms), strict=True), lw=0, **style)
    axes.axvline(0, color=DARK_GRAY, linewidth=0.6)
    axes.set(yscale="log", xlabel="Polarity", ylabel="Frequency")
    axes.margins(x=0.12)
    axes.yaxis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_minor_locator(ticker.NullLocator())
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.draw_without_rendering()  # The labels need the final layout.
    label_colors = (
        dict.fromkeys(positive_seeds, BLUE)
        | dict.fromkeys(negative_seeds, ORANGE)
        | dict.fromkeys(highlighted, DARK_GRAY)
    )
    _label_points(axes, points, label_colors)
    return figure


def _label_points(
    axes: "Axes", points: dict[str, tuple[float, int]], colors: dict[str, str]
) -> None:
    """Label each term of `colors` at the first position free of overlap; skip it if none is."""
    from matplotlib.transforms import Bbox

    pixel_points = [axes.transData.transform(points[term]) for term in colors]
    occupied_boxes = [Bbox([point, point]).padded(2) for point in pixel_points]
    for term, color in colors.items():
        for offset, horizontal_alignment, vertical_alignment in LABEL_POSITIONS:
            label = axes.annotate(
                term,
                points[term],
                offset,
                textcoords="offset points",
                ha=horizontal_alignment,
                va=vertical_alignment,
                color=color,
                fontsize=9,
                bbox={"color": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.5},
                parse_math=False,  # "$" in a term is literal.
            )
            box = label.get_window_extent().padded(1)
            if not box.count_overlaps(occupied_boxes):
                occupied_boxes.append(box)
                break
            label.remove()


def _create_figure(panel_count: int, size: tuple[float, float]) -> tuple["Figure", list["Axes"]]:
    """Create a figure of `size` inches with one row of panels that share their axes."""
    require_extra("matplotlib", extra="plot", purpose="Plotting")
    from matplotlib import pyplot

    figure, (panels,) = pyplot.subplots(
        1, panel_count, figsize=size, sharex=True, sharey=True, squeeze=False, layout="constrained"
    )
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, list(panels)
