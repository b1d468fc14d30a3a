# SPDX-License-Identifier: MIT
"""Real radeonsi on the fake kernel, whose frontend is the peer of ours."""

from support import build

RADEONSI = build.on_fake_amdgpu(GALLIUM_THREAD=0)

# Only the constant GPIN counters remain, so this is Mesa's frontend at its cheapest.
BARE_RADEONSI = build.on_fake_amdgpu(GALLIUM_THREAD=0, RADEON_DISABLE_PERFCOUNTERS=1)
GPIN = ["GPIN_000", "GPIN_001", "GPIN_002", "GPIN_003"]
