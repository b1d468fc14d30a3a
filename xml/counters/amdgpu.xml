<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<backend name="amdgpu" include="backends/amdgpu/channel.h" reader="none">
  <group name="amdgpu-memory" scope="process">
    Memory of the context's GPU, over all processes.

    <counter name="vram-usage" type="bytes" result="level" source="CHANNEL_VRAM_USAGE">
      Video memory in use.
    </counter>
    <counter name="vram-vis-usage" type="bytes" result="level" source="CHANNEL_VIS_VRAM_USAGE">
      Video memory in use that the CPU can reach.
    </counter>
    <counter name="gtt-usage" type="bytes" result="level" source="CHANNEL_GTT_USAGE">
      System memory in use by the GPU.
    </counter>
    <counter name="num-bytes-moved" type="bytes" result="cumulative" source="CHANNEL_BYTES_MOVED">
      Size of the buffers that the kernel moved.
    </counter>
    <counter name="num-evictions" type="uint64" result="cumulative" source="CHANNEL_EVICTIONS">
      Buffers that the kernel moved to make room for others.
    </counter>
    <counter name="vram-cpu-page-faults" type="uint64" result="cumulative"
             source="CHANNEL_CPU_PAGE_FAULTS">
      Page faults on video memory that was out of the CPU's reach.
    </counter>
    <counter name="vram-lost" type="uint64" result="cumulative" source="CHANNEL_VRAM_LOST">
      GPU resets that lost the contents of video memory.
    </counter>
  </group>

  <!-- A reading above `max` is impossible, and is left out of the mean. -->
  <group name="amdgpu-sensors" scope="process">
    Sensors of the context's GPU, each as the mean of its readings.

    <counter name="gpu-load" type="percentage" result="average" source="CHANNEL_LOAD">
      How busy the firmware finds the GPU.
    </counter>
    <counter name="gpu-temperature" type="temperature" min="0" max="200" result="average"
             source="CHANNEL_TEMPERATURE">
      Temperature at the edge of the die.
    </counter>
    <counter name="shader-clock" type="hz" max="10000000000" result="average"
             source="CHANNEL_SHADER_CLOCK">
      Clock of the shader engines.
    </counter>
    <counter name="memory-clock" type="hz" max="10000000000" result="average"
             source="CHANNEL_MEMORY_CLOCK">
      Clock of video memory.
    </counter>
    <counter name="gpu-power" type="watts" min="0" max="5000" result="average"
             source="CHANNEL_POWER">
      Power drawn; on an APU, by its CPU too. A reading takes seconds on some older cards.
    </counter>
    <counter name="gpu-voltage" type="volts" min="0" max="3" result="average"
             source="CHANNEL_GFX_VOLTAGE">
      Voltage of the graphics core.
    </counter>
    <counter name="northbridge-voltage" type="volts" min="0" max="3" result="average"
             source="CHANNEL_NORTHBRIDGE_VOLTAGE">
      Voltage of an APU's northbridge.
    </counter>
  </group>

  <!-- src/backends/amdgpu/chip.c has each block's register and bit, by generation. -->
  <group name="amdgpu-busy" scope="process">
    The share of samples in which a block of the context's GPU was busy, for any process.

    <counter name="gpu-gui-busy" type="percentage" result="average">
      Any part of the graphics pipeline, which also runs compute.
    </counter>
    <counter name="gpu-shaders-busy" type="percentage" result="average">
      The shader processor input (SPI), which is busy while any wave runs.
    </counter>
    <counter name="gpu-ta-busy" type="percentage" result="average">
      The texture addressers.
    </counter>
    <counter name="gpu-db-busy" type="percentage" result="average">
      The depth blocks.
    </counter>
    <counter name="gpu-cb-busy" type="percentage" result="average">
      The colour blocks.
    </counter>
    <counter name="gpu-gds-busy" type="percentage" result="average">
      The global data share.
    </counter>
    <counter name="gpu-vgt-busy" type="percentage" result="average">
      The vertex grouper and tessellator.
    </counter>
    <counter name="gpu-ia-busy" type="percentage" result="average">
      The input assembler.
    </counter>
    <counter name="gpu-wd-busy" type="percentage" result="average">
      The work distributor.
    </counter>
    <counter name="gpu-ge-busy" type="percentage" result="average">
      The geometry engine.
    </counter>
    <counter name="gpu-sx-busy" type="percentage" result="average">
      Shader export.
    </counter>
    <counter name="gpu-bci-busy" type="percentage" result="average">
      The barycentric interpolator.
    </counter>
    <counter name="gpu-sc-busy" type="percentage" result="average">
      The scan converter.
    </counter>
    <counter name="gpu-pa-busy" type="percentage" result="average">
      The primitive assembler.
    </counter>
    <counter name="gpu-cp-busy" type="percentage" result="average">
      The command processor.
    </counter>
    <counter name="gpu-cp-coherency-busy" type="percentage" result="average">
      The command processor's cache coherency logic.
    </counter>
    <counter name="gpu-rlc-busy" type="percentage" result="average">
      The run list controller.
    </counter>
    <counter name="gpu-tc-busy" type="percentage" result="average">
      The texture caches.
    </counter>
    <counter name="gpu-tcp-busy" type="percentage" result="average">
      The first level of texture cache.
    </counter>
    <counter name="gpu-utcl2-busy" type="percentage" result="average">
      The second level of address translation cache.
    </counter>
    <counter name="gpu-ea-busy" type="percentage" result="average">
      The efficiency arbiter, which orders memory requests.
    </counter>
    <counter name="gpu-rmi-busy" type="percentage" result="average">
      The render backends' memory interface.
    </counter>
    <counter name="gpu-cpf-busy" type="percentage" result="average">
      The command processor's fetcher.
    </counter>
    <counter name="gpu-cpc-busy" type="percentage" result="average">
      The command processor's compute part.
    </counter>
    <counter name="gpu-cpg-busy" type="percentage" result="average">
      The command processor's graphics part.
    </counter>
    <counter name="gpu-pfp-busy" type="percentage" result="average">
      The prefetch parser.
    </counter>
    <counter name="gpu-meq-busy" type="percentage" result="average">
      The micro engine's queue.
    </counter>
    <counter name="gpu-me-busy" type="percentage" result="average">
      The micro engine.
    </counter>
    <counter name="gpu-surf-sync-busy" type="percentage" result="average">
      Surface synchronization: cache flushes and invalidations.
    </counter>
    <counter name="gpu-cp-dma-busy" type="percentage" result="average">
      The command processor's copy engine.
    </counter>
    <counter name="gpu-scratch-ram-busy" type="percentage" result="average">
      The command processor's scratch memory.
    </counter>
    <counter name="gpu-sdma-busy" type="percentage" result="average">
      The system copy engine; before gfx10, the first of them.
    </counter>
    <counter name="gpu-uvd-busy" type="percentage" result="average">
      The video decoder.
    </counter>
    <counter name="gpu-vce-busy" type="percentage" result="average">
      The first video encoder.
    </counter>
  </group>
</backend>
