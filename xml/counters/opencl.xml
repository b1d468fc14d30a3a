<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<backend name="opencl" reader="none">
  <group name="opencl" scope="process">
    The OpenCL commands that the process enqueued, on any thread and queue. The result arrives when
    they have finished.

    <counter name="cl-commands" type="uint64" result="cumulative">
      Commands of every kind that succeeded.
    </counter>
    <counter name="cl-kernels" type="uint64" result="cumulative">
      Kernels among them.
    </counter>
    <counter name="cl-invalid-events" type="uint64" result="cumulative">
      Commands that failed, or whose START or END is missing or impossible. They are in no other
      counter.
    </counter>
    <counter name="cl-queued-time" type="uint64" unit="ns" result="cumulative">
      Time from QUEUED to SUBMIT, summed over the commands.
    </counter>
    <counter name="cl-submit-time" type="uint64" unit="ns" result="cumulative">
      Time from SUBMIT to START, summed over the commands.
    </counter>
    <counter name="cl-run-time" type="uint64" unit="ns" result="cumulative">
      Time from START to END, summed over the commands.
    </counter>
    <counter name="cl-transfer-bytes" type="bytes" result="cumulative">
      Data read, written, copied, filled or mapped, without row padding.
    </counter>
  </group>
</backend>
