<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<backend name="rusage">
  <group name="rusage" scope="process">
    What getrusage() says of the whole process.

    <counter name="user-time" type="microseconds" result="cumulative">
      CPU time in user mode.
    </counter>
    <counter name="peak-memory" type="bytes" result="level">
      The most memory that the process has had in RAM.
    </counter>
    <counter name="user-share" type="percentage" result="average"
             formula="min(100, 100 * user-time / (process-time / 1000))">
      The part of all CPU time that was in user mode.
    </counter>
  </group>
</backend>
