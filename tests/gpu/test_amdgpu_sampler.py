# SPDX-License-Identifier: MIT
"""The sampler thread is a good guest.

A read that must not be waited for sleeps ten minutes, so that waiting shows as a timeout however
loaded the machine is.
"""

import os
import re
import signal
import threading
import time

import pytest

from support import build, fake_amdgpu as fake
from support.client import call, command, environment, in_client
from support.contexts import current_context
from support.fake_amdgpu import without_driver_groups as on
from support.perfmon import Monitor, counters
from support.threads import fork_when_quiet, statuses

pytestmark = pytest.mark.timed

POWER = "sensor.gpu_avg_power"


def sampler_statuses():
    return [status for status in statuses() if "Name:\tglperfmon" in status]


def sampled_counters():
    return [name for name, counter in counters().items()
            if counter.group_name in ("amdgpu-sensors", "amdgpu-busy")]


def monitor_stuck_in_a_read():
    monitor = Monitor("gpu-power")
    fake.script(f"{POWER} = 120@600000")
    monitor.begin()
    fake.eventually(lambda: fake.count(POWER))
    return monitor


@in_client(**on())
def test_the_thread_lives_only_while_needed_and_takes_no_signal():
    current_context()
    monitor = Monitor(*sampled_counters())
    Monitor("vram-usage").begin()
    assert not sampler_statuses()

    for _ in range(2):
        fake.script("reset_counts")
        with monitor, Monitor("gpu-load"):
            fake.await_reads("register", 20)
            (status,) = sampler_statuses()
        monitor.result()
        fake.eventually(lambda: not sampler_statuses())

        blocked = int(re.search(r"SigBlk:\t(\w+)", status)[1], 16)
        catchable = signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}
        assert all(blocked >> number - 1 & 1 for number in catchable)
        assert fake.count("info", main_thread=True) == 0


@in_client(**on())
def test_only_what_an_active_monitor_needs_is_read():
    current_context()
    monitor = Monitor("gpu-gui-busy", "gpu-cb-busy")
    fake.script("reset_counts")
    with monitor:
        fake.await_reads("register", 10)
    assert monitor.available()

    at_end = fake.count("info")
    fake.eventually(lambda: not sampler_statuses())
    assert fake.count("info") == fake.count("register.grbm_status") <= at_end + 1  # one in flight


def reads_per_second(restarts):
    current_context()
    monitor = Monitor(*sampled_counters())
    fake.script("reset_counts")
    start = time.monotonic()
    with monitor:
        while time.monotonic() < start + 0.5 or not fake.count("register"):
            if restarts:
                monitor.end().begin()
            else:
                time.sleep(0.05)
    return fake.count("info") / (time.monotonic() - start)


@pytest.mark.parametrize("restarts", [False, True])
def test_the_rate_of_ioctls_is_limited(restarts):
    assert call(reads_per_second, restarts, **on("polaris10")) <= 2000


def test_the_user_can_lower_the_rate():
    # Six sensors at 50 Hz, and first readings.
    assert call(reads_per_second, False, **on(GLPERFMON_AMDGPU_RATE=5)) <= 350


@pytest.mark.parametrize("rate", ["0", "fast", "-5", "10001", "5 Hz"])
def test_a_bad_rate_is_named_and_ignored(rate):
    result = build.glperfmon("list", "gpu-load", **on(GLPERFMON_AMDGPU_RATE=rate))
    assert "ignoring GLPERFMON_AMDGPU_RATE" in result.stderr
    assert "unavailable" not in result.stdout


@in_client(**on())
def test_polling_alone_brings_a_reading_that_began_after_begin():
    current_context()
    stale, fresh = Monitor("gpu-power"), Monitor("gpu-power")
    fake.script(f"{POWER} = 50@200, 70, ...")
    stale.begin().end()
    fake.eventually(lambda: fake.count(POWER))
    fresh.begin().end()

    fake.eventually(fresh.available)
    assert [stale.result(), fresh.result()] == [{"gpu-power": 50.0}, {"gpu-power": 70.0}]


@in_client(**on(), timeout=60)
def test_nothing_waits_for_a_read_that_sleeps():
    context = current_context()
    stuck = monitor_stuck_in_a_read()
    other = Monitor("gpu-load", "gpu-gui-busy")
    for _ in range(100):
        assert not stuck.end().available()
        assert not other.begin().end().available()
        stuck.begin()
    assert Monitor("num-evictions").begin().end().result() == {"num-evictions": 0}

    stuck.delete()
    context.release()
    context.destroy()
    current_context()
    Monitor("gpu-load").begin()


@in_client(**on())
def test_a_read_may_outlive_its_context():
    context = current_context()
    monitor = Monitor("gpu-power")
    fake.script(f"{POWER} = 120@300")
    monitor.begin()
    fake.eventually(lambda: fake.count(POWER))
    context.release()
    context.destroy()
    fake.eventually(lambda: not sampler_statuses())


def exit_during_a_read():
    current_context()
    monitor_stuck_in_a_read()
    raise SystemExit(7)


def test_the_program_exits_with_its_status_during_a_read():
    options = on()
    build.run(*build.RUN, *command(exit_during_a_read), env=environment(options["env"]),
              preload=options["preload"], status=7, timeout=60)


@in_client(**on(), timeout=60)
def test_others_go_between_two_reads_of_power():
    current_context()
    power, load = Monitor("gpu-power"), Monitor("gpu-load", "gpu-gui-busy")
    fake.script(f"{POWER} = 120@2000, 120@600000")
    power.begin()
    fake.eventually(lambda: fake.count(POWER))
    power.end().begin()

    assert load.begin().end().result() == {"gpu-load": 7.0, "gpu-gui-busy": 0.0}


@in_client(**on())
def test_slow_power_rests_while_its_monitor_stays_active():
    current_context()
    monitor = Monitor("gpu-power", "gpu-gui-busy")
    fake.script(f"{POWER} = 120@500")
    with monitor:
        fake.await_reads("register", 30)
    assert fake.count(POWER) == 1


@in_client(**on(), timeout=60)
def test_a_child_of_fork_gets_a_sampler_of_its_own():
    context = current_context()
    monitor = Monitor("gpu-load")
    monitor_stuck_in_a_read().delete()
    monitor.begin().end()

    child = fork_when_quiet()
    if child == 0:
        signal.alarm(50)
        context.make_current()  # libglvnd has released it
        os._exit([monitor.result(), monitor.begin().end().result()] != [{"gpu-load": 7.0}] * 2)
    assert os.waitpid(child, 0)[1] == 0


@in_client(**on())
def test_threads_make_measure_and_destroy_contexts_at_once():
    current_context()
    results = []

    def work():
        for _ in range(5):
            context = current_context()
            monitor = Monitor("gpu-load", "gpu-gui-busy")
            results.extend(monitor.begin().end().result() for _ in range(10))
            monitor.begin()
            context.release()
            context.destroy()

    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == [{"gpu-load": 7.0, "gpu-gui-busy": 0.0}] * 200
