<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<backend name="drm" reader="none">
  <group name="drm" scope="process">
    This process's use of its GPUs, as the kernel reports it in fdinfo. The kernel driver names the
    engines and regions.

    <counter name="engine-*-time" type="uint64" unit="ns" result="cumulative">
      Time that engines of this kind spent on the process's work.
    </counter>
    <counter name="engine-*-cycles" type="uint64" result="cumulative">
      Cycles that engines of this kind spent on the process's work.
    </counter>
    <counter name="memory-*" type="bytes" result="level">
      Size of the process's buffers in this region.
    </counter>
  </group>
</backend>
