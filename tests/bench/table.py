# SPDX-License-Identifier: MIT
"""Goals, and the lines of the table."""

from dataclasses import dataclass

from .loop import Absent

# Figures are in the first unit of a list, and are shown in the largest that fits.
TIME = [("ns", 1), ("µs", 1e3), ("ms", 1e6), ("s", 1e9)]
BYTES = [("B", 1), ("KiB", 1 << 10), ("MiB", 1 << 20)]
COUNT = [("", 1)]
INSTRUCTIONS = [("instr", 1)]

_LINE = "{:<58} {:>11} {:>12} {:>10} {:>10}  {}"
HEADING = _LINE.format("work", "ours", "peer, floor", "compared", "goal", "").rstrip()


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


def row(work, measure, goal, units=TIME):
    """`measure()` returns our figure, or ours and the peer's. A goal of None only reports."""
    try:
        figures = measure()
    except Absent:
        return _LINE.format(f"  {work}", "", "", "", "", "not available")

    ours, peer = figures if isinstance(figures, tuple) else (figures, None)
    only_ratio = f"{ours / peer:.2f}x" if peer else "", "", None
    compared, limit, met = goal.judge(ours, peer, units) if goal else only_ratio
    return _LINE.format(f"  {work}", _show(ours, units), "" if peer is None else _show(peer, units),
                        compared, limit, {True: "met", False: "MISSED", None: ""}[met]).rstrip()
