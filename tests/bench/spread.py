# SPDX-License-Identifier: MIT
"""How far a comparison can be trusted, from the turns that it was taken in."""

from math import comb


class Paired(tuple):
    """Our figure and the peer's, which remember the pairs that they were drawn from."""

    def __new__(cls, figures, pairs):
        paired = super().__new__(cls, figures)
        paired.pairs = pairs
        return paired


def median_pair(pairs):
    ordered = sorted(pairs, key=lambda pair: pair[0] / pair[1])
    return Paired(ordered[len(ordered) // 2], ordered)


def median_interval(values, key=None):
    """The two values between which the true median lies 19 times in 20, whatever the noise's shape.

    With fewer than six values, even the least and the greatest are less sure than that.
    """
    ordered, count, outside = sorted(values, key=key), len(values), 0
    while 2 * sum(comb(count, below) for below in range(outside + 2)) <= 0.05 * 2 ** count:
        outside += 1
    return ordered[outside], ordered[-1 - outside]
