# SPDX-License-Identifier: MIT
"""A made-up draw on each AMD generation: the events that it causes, and the metrics that follow.

The events' numbers are those of AMD's PAL headers. Nothing here is read from the product's XML.
"""

import re
from collections import namedtuple

Chip = namedtuple("Chip", "generation engines units l2_slices")
CHIPS = {
    "vega10": Chip("gfx9", 4, 64, 16),
    "renoir": Chip("gfx9", 1, 8, 4),
    "navi10": Chip("gfx10.1", 2, 40, 16),
    "navi21": Chip("gfx10.3", 4, 80, 16),
}
GENERATIONS = ["gfx9", "gfx10.1", "gfx10.3"]

# What one instance of a block counts for the draw, and the event on each generation.
EVENTS = {
    "busy cycles": (5000, "cpf.23", "cpf.24", "cpf.24"),
    "waves": (8, "sq.4", "sq.4", "sq.4"),
    "VALU": (808, "sq.26", "sq.64", "sq.64"),
    "SALU": (184, "sq.30", "sq.60", "sq.60"),
    "SMEM": (56, "sq.31", "sq.61", "sq.61"),
    "LDS": (12, "sq.34", "sq.59", "sq.59"),
    "loads": (72, "sq.28", "sq.69", "sq.69"),
    "stores": (16, "sq.27", "sq.70", "sq.70"),
    "VALU cycles": (30000, "sq.71", "sq.117", "sq.117"),
    "code hits": (970, "sq.271", "sq.300", "sq.300"),
    "code misses": (10, "sq.272", "sq.301", "sq.301"),
    "code misses again": (20, "sq.273", "sq.302", "sq.302"),
    "scalar hits": (890, "sq.291", "sq.335", "sq.335"),
    "scalar misses": (70, "sq.292", "sq.336", "sq.336"),
    "scalar misses again": (40, "sq.293", "sq.337", "sq.337"),
    "L0 accesses": (1000, "tcp.60", "tcp.9", "tcp.9"),
    "L0 reads of L2": (150, "tcp.69", None, None),
    "L0 writes to L2": (40, "tcp.70", None, None),
    "L0 misses": (190, None, "tcp.18", "tcp.18"),
    "L1 requests": (400, None, "gl1c.14", "gl1c.14"),
    "L1 misses": (228, None, "gl1c.18", "gl1c.18"),
    "L2 requests": (200, "tcc.3", "gl2c.3", "gl2c.3"),
    "L2 hits": (146, "tcc.20", "gl2c.34", "gl2c.42"),
    "L2 misses": (54, "tcc.22", "gl2c.35", "gl2c.43"),
    "reads": (22, "tcc.41", None, None),
    "32-byte reads": (3, "tcc.42", "gl2c.89", "gl2c.99"),
    "64-byte reads": (5, None, "gl2c.90", "gl2c.100"),
    "96-byte reads": (4, None, "gl2c.91", "gl2c.101"),
    "128-byte reads": (7, None, "gl2c.92", "gl2c.102"),
    "writes": (13, "tcc.29", "gl2c.75", "gl2c.83"),
    "64-byte writes": (11, "tcc.30", "gl2c.76", "gl2c.85"),
    "primitives": (500, *["pa_su.8"] * 3),
    "outside the view": (65, *["pa_su.14"] * 3),
    "clipped": (10, *["pa_su.21"] * 3),
    "without area": (25, *["pa_su.54"] * 3),
    "facing back": (180, *["pa_su.55"] * 3),
    "facing front": (15, *["pa_su.56"] * 3),
    "tiles": (250, *["db.4"] * 3),
    "tiles culled": (45, *["db.15"] * 3),
    "samples passing early": (690, *["db.177"] * 3),
    "samples failing early": (310, *["db.178"] * 3),
    **{f"quads in pipe {pipe}": (100 * (pipe + 1), *[f"pa_sc.{159 + pipe}"] * 3)
       for pipe in range(4)},
    **{f"quads left in pipe {pipe}": (74 * (pipe + 1), *[f"pa_sc.{235 + pipe}"] * 3)
       for pipe in range(4)},
}


def event(chip, name):
    """The fake's name for an event, or None if the chip lacks it."""
    return EVENTS[name][1 + GENERATIONS.index(CHIPS[chip].generation)]


def script(chip):
    return ";".join(f"event_per_draw.{event(chip, name)} = {EVENTS[name][0]}"
                    for name in EVENTS if event(chip, name))


def mesa_major(gl_version):
    return int(re.search(r"Mesa (\d+)", gl_version)[1])


def metrics(chip, mesa):
    """Every metric that the chip should list, with its value for one draw."""
    generation, engines, units, l2_slices = CHIPS[chip]
    simd_cycles = 30000 * engines * (4 if generation == "gfx9" else 1)
    simds = units * (4 if generation == "gfx9" else 2)
    values = {
        "gpu-busy-cycles": 5000, "waves": 8 * engines, "valu-per-wave": 101, "salu-per-wave": 23,
        "smem-per-wave": 7, "lds-per-wave": 1.5, "vmem-per-wave": 11,
        "valu-busy": 100 * simd_cycles / (simds * 5000),
        "instruction-cache-hit-rate": 97, "scalar-cache-hit-rate": 89, "l0-hit-rate": 81,
        "l2-hit-rate": 73, "view-cull-rate": 13, "face-cull-rate": 39, "zero-area-cull-rate": 5,
        "clip-rate": 2, "hiz-tile-cull-rate": 18, "hiz-quad-cull-rate": 26, "early-z-fail-rate": 31,
    }
    if generation != "gfx9":
        values["l1-hit-rate"] = 43
    if chip == "vega10" or (generation != "gfx9" and mesa >= 25):
        read = 3 * 32 + 19 * 64 if generation == "gfx9" else 3 * 32 + 5 * 64 + 4 * 96 + 7 * 128
        values["l2-read-bytes"] = read * l2_slices
        values["l2-write-bytes"] = (2 * 32 + 11 * 64) * l2_slices
    return values
