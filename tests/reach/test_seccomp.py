# SPDX-License-Identifier: MIT
"""Programs whose seccomp filter kills for a system call that they would not make themselves."""

import pytest


@pytest.mark.parametrize("thread", [[], ["thread"]], ids=["main thread", "another thread"])
@pytest.mark.parametrize("options", [[], ["-e", "cpu,api,pipeline"]], ids=["default", "more"])
def test_a_filter_that_comes_between_two_frames(user, thread, options):
    recording = user.record(user.game, *thread, 20, "allow-little", 3000, options=options)

    faults = recording.frames("minor-faults")
    assert None not in faults[:20] and faults[20:] == [None] * 3000
    assert min(recording.frames("thread-time")) > 0
    assert min(recording.frames("resident-memory")) > 0


def test_a_filter_that_comes_before_gl(user):
    recording = user.record(user.game, "forbid-getrusage", 5)
    assert recording.frames("minor-faults") == [None] * 5


def test_the_extension_is_first_used_under_the_filter(user):
    result = user.run(user.command, "run", user.game, 1, "allow-little", "list")
    assert result.stderr == ""


def test_a_filter_of_the_whole_container_costs_no_counter(user):
    recording = user.record(user.game, "refuse-ptrace", "fork", "exec", user.game, 5)
    assert [faults is None for faults in recording.frames("minor-faults")] == [False] * 5
