# SPDX-License-Identifier: MIT
"""Goals, and the lines of the table."""

import math
from dataclasses import dataclass

from .loop import Absent
from .spread import median_interval

# Figures are in the first unit of a list, and are shown in the largest that fits.
TIME = [("ns", 1), ("µs", 1e3), ("ms", 1e6), ("s", 1e9)]
BYTES = [("B", 1), ("KiB", 1 << 10), ("MiB", 1 << 20)]
COUNT = [("", 1)]
INSTRUCTIONS = [("instr", 1)]

_LINE = "{:<58} {:>11} {:>12} {:>10} {:>21} {:>10}  {}"
HEADING = _LINE.format("work", "ours", "peer, floor", "compared", "95% interval", "goal",
                       "").rstrip()


def _show(value, units, sign=""):
    name, size = max((unit for unit in units if unit[1] <= max(abs(value), 1)), key=lambda u: u[1])
    scaled = value / size
    return f"{scaled:{sign}{',.0f' if abs(scaled) >= 100 else '.3g'}} {name}".rstrip()


@dataclass
class AtMost:
    """Our figure, whatever the peer's."""
    limit: float

    def judge(self, ours, peer, units):
        """Returns the comparison, the goal, and whether it is met."""
        return f"{ours / peer:.2f}x" if peer else "", _show(self.limit, units), ours <= self.limit


@dataclass
class AtLeast:
    """Our rate."""
    limit: float

    def judge(self, ours, peer, units):
        return "", _show(self.limit, units), ours >= self.limit


@dataclass
class Plus:
    """Our figure less the peer's."""
    limit: float

    def judge(self, ours, peer, units):
        added = ours - peer
        return _show(added, units, "+"), _show(self.limit, units, "+"), added <= self.limit


@dataclass
class Times:
    """Our figure over the peer's. `noise` is for a goal of equality, which a timing never meets."""
    limit: float
    noise: float = 0

    def judge(self, ours, peer, units):
        goal = f"{self.limit:g}x" + (f" ±{self.noise:.0%}" if self.noise else "")
        if peer <= 0:
            return "in noise", goal, False
        return f"{ours / peer:.2f}x", goal, ours / peer <= self.limit * (1 + self.noise)


def _judge(goal, ours, peer, units):
    only_ratio = f"{ours / peer:.2f}x" if peer else "", "", None
    return goal.judge(ours, peer, units) if goal else only_ratio


def _ends_of_interval(goal, pairs):
    def standing(pair):
        ours, peer = pair
        if isinstance(goal, (AtMost, AtLeast)):
            return ours
        return ours - peer if isinstance(goal, Plus) else ours / peer if peer > 0 else math.inf

    return median_interval(pairs, key=standing) if pairs else []


def row(work, measure, goal, units=TIME):
    """`measure()` returns our figure, or ours and the peer's. A goal of None only reports.

    Figures that are `Paired` meet or miss a goal only if their whole interval does.
    """
    try:
        figures = measure()
    except Absent:
        return _LINE.format(f"  {work}", "", "", "", "", "", "not available")

    ours, peer = figures if isinstance(figures, tuple) else (figures, None)
    compared, limit, met = _judge(goal, ours, peer, units)
    ends = _ends_of_interval(goal, getattr(figures, "pairs", []))
    judged = [_judge(goal, *end, units) for end in ends]
    interval = " to ".join(_show(end[0], units) if isinstance(goal, (AtMost, AtLeast)) else text
                           for end, (text, _, _) in zip(ends, judged))
    verdict = ("unclear" if any(other != met for _, _, other in judged)
               else {True: "met", False: "MISSED", None: ""}[met])
    return _LINE.format(f"  {work}", _show(ours, units), "" if peer is None else _show(peer, units),
                        compared, interval, limit, verdict).rstrip()
