# SPDX-License-Identifier: MIT
"""Loads GL, and then exits, or becomes the program that the arguments name, while another process
is part of the way through its list of mappings."""

import ctypes
import mmap
import os
import sys
import time

IN_OPEN = 0x20

# Later mappings go lower. So these, which are slow to list, come after GL's and before ours.
padding = [mmap.mmap(-1, mmap.PAGESIZE) for _ in range(30000)]
ctypes.CDLL("libEGL.so.1")

libc = ctypes.CDLL(None)
events = libc.inotify_init()
assert libc.inotify_add_watch(events, b"/proc/self/maps", IN_OPEN) >= 0
os.read(events, 4096)
time.sleep(0.002)
if sys.argv[1:]:
    os.execvp(sys.argv[1], sys.argv[1:])
os._exit(0)
