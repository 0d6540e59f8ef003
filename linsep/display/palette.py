"""One meaning for each colour, through the whole course. All are safe for colour-blind readers."""

POSITIVE = "#0065a3"  # the class y = +1, drawn as circles
NEGATIVE = "#c24e00"  # the class y = −1, drawn as squares
INK = "#1a1a1a"  # the current line, w, and the primal objective
PAST = "#737373"  # what was, or what is only there for comparison
MARGIN = "#00805d"  # the margin, the optimum, and whatever is satisfied
FOCUS = "#b0307f"  # what is in play now, and whatever is violated
DUAL = "#5b3fb5"  # the dual objective
GRID = "#e6e6e6"


def class_colour(label: float) -> str:
    return POSITIVE if label > 0 else NEGATIVE
