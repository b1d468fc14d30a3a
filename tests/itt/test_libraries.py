# SPDX-License-Identifier: MIT
"""Debian's own libraries, and the ways in which static parts come and go."""

import _ctypes
import ctypes as c
import mmap
import os
import struct

import pytest

from itt.collector import NO_ID, record_program, totals
from support import build
from support.recording import record


@pytest.mark.parametrize("threads", [1, 2])
def test_onednn_gives_exactly_its_tasks(db, compile_client, threads):
    recording, _ = record_program(db, compile_client("onednn.c", "-ldnnl"),
                                  env={"OMP_NUM_THREADS": threads})

    assert recording.rows("""SELECT category, domain, name, count(*) FROM named_spans
                             GROUP BY tid, name""") == (
        threads * [("task", "dnnl::primitive::execute", "eltwise", 100)])
    assert recording.stderr == f"glperfmon: recorded 0 frames and {100 * threads} spans in {db}\n"


def test_tbb_gives_its_loops_and_their_groups(db, compile_client):
    recording, _ = record_program(db, compile_client("tbb.cpp", "-ltbb"))
    [(count, total)] = recording.rows(
        "SELECT count, total FROM span_ranking WHERE name = 'tbb_parallel_for'")

    assert count >= 100 and total >= 100 * 50_000
    assert recording.column("""SELECT count(*) FROM flows JOIN labels ON id = label
                               WHERE name = 'parent'""")[0] >= 100
    assert totals(recording)["sync-acquires"] > 0 and recording.properties()["dropped"] == 0


def test_libomp_gives_its_regions_as_frames_and_its_waits(db, compile_client):
    recording, _ = record_program(db, compile_client("openmp.c", "-fopenmp", "-l:libomp.so.5"))

    assert recording.column("""SELECT count FROM span_ranking WHERE category = 'frame'
                               AND name LIKE '%omp$parallel%' AND median >= 100000""") == [100]
    assert totals(recording)["sync-wait-time"] > 0 and recording.properties()["dropped"] == 0
    assert sorted(name[:10] for name in recording.column("SELECT name FROM tracks")) == [
        "OMP Primar", "OMP Worker"]


def load_and_unload(path):
    for turn in range(5):
        plugin = c.CDLL(path)
        plugin.work(b"turn %d" % turn)
        _ctypes.dlclose(plugin._handle)
        assert path not in open("/proc/self/maps").read()


def test_a_plug_in_can_be_unloaded_and_loaded_again(db, compile_client):
    plugin = compile_client("plugin.c", "-shared", "-fPIC", on_static_part=True)
    recording = record(db, load_and_unload, str(plugin))

    assert recording.rows("SELECT domain, name FROM named_spans ORDER BY time") == [
        ("plugin", f"turn {turn}") for turn in range(5)]
    assert recording.column("""SELECT value FROM samples JOIN labels ON id = label
                               WHERE name = 'loads'""") == [1, 2, 3, 4, 5]


def be_static_parts_of_two_ages():
    """Each ends at an unreadable page, and is wiped after one task."""
    collector, libc = c.CDLL(os.environ["INTEL_LIBITTNOTIFY64"]), c.CDLL(None)
    names = [c.create_string_buffer(b"__itt_" + name)
             for name in (b"task_begin", b"task_end", b"from_the_future")]
    enabled = []

    for build_number in 20111111, 20180723:
        memory = mmap.mmap(-1, 2 * mmap.PAGESIZE)
        base = c.addressof(c.c_char.from_buffer(memory))
        procs, slots, domain, nameless, string, text = (base + 256 * i for i in range(6))
        libc.mprotect(c.c_void_p(base + mmap.PAGESIZE), mmap.PAGESIZE, 0)

        for i, name in enumerate(names):
            struct.pack_into("PP", memory, slots - base + 40 * i, c.addressof(name), procs + 8 * i)
        struct.pack_into("9s", memory, text - base, b"%d" % build_number)
        struct.pack_into("iP", memory, domain - base, 0, text)
        struct.pack_into("40xP", memory, nameless - base, domain)
        struct.pack_into("P", memory, string - base, text)
        part = struct.pack("8x3L24x40x24xP16xPP8x", 3, 0, build_number, slots, nameless, string)
        memory[mmap.PAGESIZE - len(part):mmap.PAGESIZE] = part

        collector["__itt_api_init"](c.c_void_p(base + mmap.PAGESIZE - len(part)), 0)
        begin, end, unknown = map(c.CFUNCTYPE(c.c_int), struct.unpack_from("3P", memory))
        enabled += struct.unpack_from("i", memory, domain - base)
        begin(c.c_void_p(domain), NO_ID, NO_ID, c.c_void_p(string))
        end(c.c_void_p(domain))
        assert unknown(1, 2) == 0
        memory[:mmap.PAGESIZE] = b"\xff" * mmap.PAGESIZE

    assert enabled == [1, 0]


def test_old_static_parts_are_read_no_further_than_they_reach(db):
    recording = record(db, be_static_parts_of_two_ages)

    assert recording.rows("SELECT domain, name FROM named_spans ORDER BY time") == [
        ("20111111", "20111111"), ("20180723", "20180723")]
    assert totals(recording)["ignored-calls"] == 2


def test_the_users_own_collector_stays():
    result = build.glperfmon("run", "sh", "-c",
                             "echo $INTEL_LIBITTNOTIFY64 $INTEL_ITTNOTIFY_GROUPS",
                             env={"INTEL_LIBITTNOTIFY64": "theirs.so"})

    assert result.stdout == "theirs.so\n"
    assert "leaving INTEL_LIBITTNOTIFY64 to theirs.so" in result.stderr


def test_threadsanitizer_finds_no_race(db):
    recording, _ = record_program(db, "env", "-u", "LD_PRELOAD", "-u", "LD_AUDIT",
                                  "setarch", "-R", build.BUILD / "tests/itt/race")

    assert "ThreadSanitizer" not in recording.stderr
    assert totals(recording)["tasks"] == 6000
    assert recording.column("""SELECT max(value) FROM samples JOIN labels ON id = label
                               WHERE name = 'shared'""") == [6000]
