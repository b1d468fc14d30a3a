# SPDX-License-Identifier: MIT
"""The benchmark calls a goal met only where its noise allows."""

import random

import pytest

from bench.spread import median_interval, median_pair
from bench.table import Times, row


@pytest.mark.parametrize("count", [6, 9, 11, 61])
def test_the_interval_holds_the_true_median(count):
    generator = random.Random(count)
    intervals = [median_interval([generator.lognormvariate(0, 1) for _ in range(count)])
                 for _ in range(2000)]

    assert 0.94 < sum(low <= 1 <= high for low, high in intervals) / len(intervals) < 0.995


@pytest.mark.parametrize("limit, verdict", [(1.08, "met"), (1.05, "unclear"), (1.01, "MISSED")])
def test_a_goal_inside_the_interval_is_unclear(limit, verdict):
    pairs = [(ours, 100) for ours in range(101, 110)]

    assert row("work", lambda: median_pair(pairs), Times(limit)).split()[-5:] == [
        "1.02x", "to", "1.08x", f"{limit}x", verdict]
