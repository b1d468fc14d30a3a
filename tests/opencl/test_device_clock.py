# SPDX-License-Identifier: MIT
"""The mapping of a device's clock, on made-up readings."""

import ctypes as c
import random

from opencl import running
from support.client import in_client


class Reading(c.Structure):
    _fields_ = [(name, c.c_uint64) for name in ("device", "earliest", "latest")]


@in_client(under=())
def test_any_origin_drift_and_jump():
    library = c.CDLL(running.FOLDER / "libdevice-clock.so")
    library.device_clock_to_host.restype = c.c_uint64

    for seed in range(60):
        dice, clock = random.Random(seed), (c.c_uint64 * 8)()
        origin, ppm, host = dice.getrandbits(64), dice.randint(-900, 900), 10**12

        def mapped(moment):
            return library.device_clock_to_host(clock, c.c_uint64(on_device(moment)))

        def on_device(moment):
            return (origin + moment + moment * ppm // 10**6) % 2**64

        for step in range(1000):
            origin += dice.choice([-1, 1]) * 10**11 * (step == 200)
            host += dice.randrange(4 * 10**6)
            # One call in ten blocks, or is preempted.
            vagueness = dice.choice([1000] * 9 + [10**8])
            reading = Reading(on_device(host), host - dice.randrange(1000),
                              host + dice.randrange(vagueness))
            library.device_clock_correct(clock, reading)
            assert reading.earliest <= mapped(host) <= reading.latest

        assert abs(mapped(host + 10**9) - host - 10**9) < 50_000
