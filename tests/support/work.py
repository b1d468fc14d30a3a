# SPDX-License-Identifier: MIT
"""Known work for the CPU."""

import time
from concurrent.futures import ThreadPoolExecutor


def spin(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def on_new_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()
