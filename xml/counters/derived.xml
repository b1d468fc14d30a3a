<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<backend name="derived">
  <group name="derived">
    Ratios of other counters. A division by zero gives 0.

    <counter name="vertices-per-draw" type="float" min="0" result="average"
             formula="ia-vertices / draw-calls">
      Vertices in the average draw call. Low values point to a need for batching.
    </counter>
    <counter name="primitives-per-draw" type="float" min="0" result="average"
             formula="ia-primitives / draw-calls">
      Primitives in the average draw call.
    </counter>
    <counter name="draws-per-program-bind" type="float" min="0" result="average"
             formula="draw-calls / program-binds">
      How well draws are sorted by program.
    </counter>
    <counter name="cpu-time-per-draw" type="float" unit="ns" min="0" result="average"
             formula="thread-time / draw-calls">
      The thread's CPU time, spread over its draw calls.
    </counter>
    <counter name="thread-load" type="percentage" result="average"
             formula="min(100, 100 * thread-time / wall-time)">
      The share of the time that the thread ran.
    </counter>
    <counter name="cpus-used" type="float" min="0" result="average"
             formula="process-time / wall-time">
      How many CPUs the process kept busy.
    </counter>
    <counter name="cpu-ipc" type="float" min="0" result="average"
             formula="cpu-instructions / cpu-cycles">
      Instructions for each clock cycle.
    </counter>
    <counter name="cache-mpki" type="float" min="0" result="average"
             formula="1000 * cache-misses / cpu-instructions">
      Cache misses for each thousand instructions.
    </counter>
    <counter name="branch-mpki" type="float" min="0" result="average"
             formula="1000 * branch-misses / cpu-instructions">
      Mispredicted branches for each thousand instructions.
    </counter>
    <counter name="upload-rate" type="float" unit="bytes/s" min="0" result="average"
             formula="1e9 * (buffer-upload-bytes + texture-upload-bytes) / wall-time">
      Data given to buffers and textures each second.
    </counter>
    <counter name="vs-invocations-per-primitive" type="float" min="0" result="average"
             formula="vs-invocations / ia-primitives">
      The vertex cache's miss ratio: 3 for triangles that reuse nothing, towards 0.5 for an ideal
      mesh.
    </counter>
    <counter name="ps-invocations-per-primitive" type="float" min="0" result="average"
             formula="ps-invocations / clipper-primitives-generated">
      The size of the average primitive, in fragments. Small ones use a GPU badly.
    </counter>
    <counter name="samples-per-ps-invocation" type="float" min="0" result="average"
             formula="samples-passed / ps-invocations">
      How much shading ends in the framebuffer: without multisampling, 1 at best.
    </counter>
  </group>
</backend>
