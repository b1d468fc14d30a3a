# SPDX-License-Identifier: MIT
"""The quick part of `./dev piglit`."""

from harm import piglit


def test_a_sample_gives_the_same_results_with_and_without_us():
    verdicts = dict(piglit.compare_all(piglit.choose(num_at_risk=40, num_others=10)))

    assert {name: verdict for name, verdict in verdicts.items() if "differs" in verdict} == {}
    assert list(verdicts.values()).count("same") >= 40


def test_a_probe_does_not_flush_a_context_that_asks_for_none_on_release(tmp_path):
    command = piglit.commands()["glx@glx-context-flush-control"]
    assert piglit.compare(command, tmp_path) == "same"
