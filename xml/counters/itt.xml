<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<backend name="itt" reader="none">
  <group name="itt" scope="process">
    The Intel ITT annotations of all the process's threads. The program's own ITT counters join
    the group as DOMAIN.NAME.

    <counter name="itt-tasks" type="uint64" result="cumulative">
      Tasks that ended.
    </counter>
    <counter name="itt-task-time" type="uint64" unit="ns" result="cumulative">
      Time in the tasks that ended, over all threads. Time in nested tasks counts once.
    </counter>
    <counter name="itt-frames" type="uint64" result="cumulative">
      ITT frames that ended or were submitted.
    </counter>
    <counter name="itt-markers" type="uint64" result="cumulative">
      Markers.
    </counter>
    <counter name="itt-sync-wait-time" type="uint64" unit="ns" result="cumulative">
      Time from preparing to acquire a sync object to acquiring it or giving up.
    </counter>
    <counter name="itt-sync-acquires" type="uint64" result="cumulative">
      Times that a sync object or a model lock was acquired.
    </counter>
    <counter name="itt-sync-releases" type="uint64" result="cumulative">
      Times that a sync object or a model lock was released.
    </counter>
    <counter name="itt-heap-bytes" type="bytes" result="cumulative">
      Bytes that annotated heap functions allocated or reallocated.
    </counter>
    <counter name="itt-heap-allocations" type="uint64" result="cumulative">
      Allocations and reallocations by annotated heap functions that succeeded.
    </counter>
    <counter name="itt-heap-frees" type="uint64" result="cumulative">
      Calls of annotated heap functions that free.
    </counter>
    <counter name="itt-memory-accesses" type="uint64" result="cumulative">
      Notes that memory was read, written or updated.
    </counter>
    <counter name="itt-model-notes" type="uint64" result="cumulative">
      Model notes on allocations and on how memory is used.
    </counter>
    <counter name="itt-ignored-calls" type="uint64" result="cumulative">
      Calls of ITT functions that have no meaning here.
    </counter>
  </group>
</backend>
