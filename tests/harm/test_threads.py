# SPDX-License-Identifier: MIT
"""Everything that threads share, used by four at once: `./dev races` watches it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support import build, perfmon, scene
from support.contexts import EglContext, current_context
from support.gl import gl
from support.recording import record

WANTED = ("draw-calls", "ia-vertices", "thread-time", "gpu-load", "gpu-gui-busy", "engine-gfx-time")


def work_in_shared_contexts():
    def work(number):
        for _ in range(5):
            context = current_context(share=first)
            scene.prepare()
            monitor = perfmon.Monitor(*(name for name in WANTED if name in perfmon.counters()))
            for _ in range(10):
                gl.NewList(1 + number, gl.COMPILE)
                gl.BeginQuery(gl.SAMPLES_PASSED, 100)
                gl.EndQuery(gl.SAMPLES_PASSED)
                gl.EndList()
                with monitor, scene.debug_group(b"pass"):
                    scene.draw()
                    gl.CallList(1 + number)
                assert monitor.result()["draw-calls"] == 2
                context.swap()
            context.release()
            context.destroy()

    first = EglContext()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))


@pytest.mark.parametrize("options", [{}, build.on_fake_amdgpu(RADEON_DISABLE_PERFCOUNTERS=1)],
                         ids=["llvmpipe", "radeonsi"])
def test_four_threads_with_shared_contexts(tmp_path, options):
    recording = record(tmp_path / "test.db", work_in_shared_contexts, **options)
    assert recording.column("SELECT count(*) FROM frames GROUP BY context") == [10] * 20
