<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<backend name="software" include="backends/software/snapshot.h">
  <group name="cpu">
    Time and kernel accounting. "The thread" is whichever one the context is current on.

    <counter name="wall-time" type="uint64" unit="ns" result="cumulative" source="SOURCE_WALL">
      Time that passed.
    </counter>
    <counter name="thread-time" type="uint64" unit="ns" result="cumulative" source="SOURCE_THREAD">
      CPU time of the thread.
    </counter>
    <counter name="process-time" type="uint64" unit="ns" result="cumulative"
             source="SOURCE_PROCESS">
      CPU time of all threads, the driver's included.
    </counter>
    <counter name="off-cpu-time" type="uint64" unit="ns" result="cumulative"
             source="SOURCE_WALL | SOURCE_THREAD">
      Time in which the thread slept or waited for a CPU.
    </counter>
    <counter name="minor-faults" type="uint64" result="cumulative" source="SOURCE_USAGE">
      Page faults of the thread that needed no disk.
    </counter>
    <counter name="major-faults" type="uint64" result="cumulative" source="SOURCE_USAGE">
      Page faults of the thread that waited for a disk.
    </counter>
    <counter name="voluntary-switches" type="uint64" result="cumulative" source="SOURCE_USAGE">
      Times that the thread gave up its CPU to wait.
    </counter>
    <counter name="involuntary-switches" type="uint64" result="cumulative" source="SOURCE_USAGE">
      Times that the thread was preempted.
    </counter>
    <counter name="resident-memory" type="bytes" result="level" source="SOURCE_MEMORY">
      Memory of the process that is in RAM.
    </counter>
    <counter name="run-queue-time" type="uint64" unit="ns" result="cumulative"
             source="SOURCE_THREAD | SOURCE_RUN_QUEUE">
      Time in which the thread was ready to run, and waited for a CPU.
    </counter>
  </group>

  <group name="pmu" reader="software_read_pmu_event">
    The CPU's own counters for the thread, in user mode, through perf_event. They are scaled up
    when the kernel shares the hardware between users.

    <counter name="cpu-cycles" type="uint64" result="cumulative"
             source="SOURCE_PMU_EVENT(PERF_COUNT_HW_CPU_CYCLES)">
      Clock cycles.
    </counter>
    <counter name="cpu-instructions" type="uint64" result="cumulative"
             source="SOURCE_PMU_EVENT(PERF_COUNT_HW_INSTRUCTIONS)">
      Instructions retired.
    </counter>
    <counter name="cache-misses" type="uint64" result="cumulative"
             source="SOURCE_PMU_EVENT(PERF_COUNT_HW_CACHE_MISSES)">
      Cache misses, usually of the last level.
    </counter>
    <counter name="branch-misses" type="uint64" result="cumulative"
             source="SOURCE_PMU_EVENT(PERF_COUNT_HW_BRANCH_MISSES)">
      Mispredicted branches.
    </counter>
  </group>
</backend>
