<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->

<!-- BLOCK#N is event N of a block, summed over its instances. The comments give AMD's names for the
     events. docs/metrics.md says where the numbers come from, and how to add more. -->
<backend name="amdgpu-metrics">
  <gpu name="gfx9" chips="vega10 vega12 vega20 raven raven2 renoir"/>
  <gpu name="gfx10.1" chips="navi10 navi12 navi14"/>
  <gpu name="gfx10.3" chips="navi21 navi22 navi23 navi24 vangogh rembrandt gfx1036
                             raphael_mendocino"/>

  <!-- AMD's headers number the L2 cache's ports to memory on these. -->
  <gpu name="gfx9-with-ports" chips="vega12 vega20 renoir"/>

  <group name="amdgpu-metrics" zero-divisor="no-value">
    What the GPU's blocks did, from radeonsi's counters. No real chip has confirmed them yet.

    <!-- CPF_STAT_BUSY -->
    <counter name="gpu-busy-cycles" type="uint64" result="cumulative">
      Clock cycles in which the command processor had work.
      <variant gpu="gfx9" formula="CPF#23"/>
      <variant gpu="gfx10.1 gfx10.3" formula="CPF#24"/>
    </counter>

    <!-- WAVES -->
    <counter name="waves" type="uint64" result="cumulative">
      Waves that shaders of any stage ran. A wave is 32 or 64 invocations in lockstep.
      <variant gpu="gfx9 gfx10.1 gfx10.3" formula="SQ#4"/>
    </counter>

    <!-- INSTS_VALU, INSTS_SALU, INSTS_SMEM and INSTS_LDS -->
    <counter name="valu-per-wave" type="float" min="0" result="average">
      Vector arithmetic instructions in the average wave.
      <variant gpu="gfx9" formula="SQ#26 / SQ#4"/>
      <variant gpu="gfx10.1 gfx10.3" formula="SQ#64 / SQ#4"/>
    </counter>
    <counter name="salu-per-wave" type="float" min="0" result="average">
      Scalar arithmetic instructions in the average wave.
      <variant gpu="gfx9" formula="SQ#30 / SQ#4"/>
      <variant gpu="gfx10.1 gfx10.3" formula="SQ#60 / SQ#4"/>
    </counter>
    <counter name="smem-per-wave" type="float" min="0" result="average">
      Scalar memory instructions in the average wave, such as loads of uniforms.
      <variant gpu="gfx9" formula="SQ#31 / SQ#4"/>
      <variant gpu="gfx10.1 gfx10.3" formula="SQ#61 / SQ#4"/>
    </counter>
    <counter name="lds-per-wave" type="float" min="0" result="average">
      Instructions on shared memory in the average wave.
      <variant gpu="gfx9" formula="SQ#34 / SQ#4"/>
      <variant gpu="gfx10.1 gfx10.3" formula="SQ#59 / SQ#4"/>
    </counter>

    <!-- INSTS_VMEM_RD and INSTS_VMEM_WR, later INSTS_TEX_LOAD and INSTS_TEX_STORE. Some gfx10 chips
         count stores as loads and AMD does not say which, so only the sum is known there. -->
    <counter name="vmem-per-wave" type="float" min="0" result="average">
      Texture samples, and loads and stores of buffers and images, in the average wave.
      <variant gpu="gfx9" formula="(SQ#28 + SQ#27) / SQ#4"/>
      <variant gpu="gfx10.1 gfx10.3" formula="(SQ#69 + SQ#70) / SQ#4"/>
    </counter>

    <!-- ACTIVE_INST_VALU counts in fours of cycles for a compute unit's four SIMDs, and
         INST_CYCLES_VALU in single cycles for its two. GPIN#1 is the number of units. -->
    <counter name="valu-busy" type="percentage" result="average">
      The share of the GPU's busy time in which the average SIMD ran vector arithmetic.
      <variant gpu="gfx9" formula="100 * SQ#71 / (GPIN#1 * CPF#23)"/>
      <variant gpu="gfx10.1 gfx10.3" formula="100 * SQ#117 / (2 * GPIN#1 * CPF#24)"/>
    </counter>

    <!-- ICACHE_ and DCACHE_HITS, MISSES and MISSES_DUPLICATE -->
    <counter name="instruction-cache-hit-rate" type="percentage" result="average">
      Fetches of shader code that hit.
      <variant gpu="gfx9" formula="100 * SQ#271 / (SQ#271 + SQ#272 + SQ#273)"/>
      <variant gpu="gfx10.1 gfx10.3" formula="100 * SQ#300 / (SQ#300 + SQ#301 + SQ#302)"/>
    </counter>
    <counter name="scalar-cache-hit-rate" type="percentage" result="average">
      Scalar loads that hit.
      <variant gpu="gfx9" formula="100 * SQ#291 / (SQ#291 + SQ#292 + SQ#293)"/>
      <variant gpu="gfx10.1 gfx10.3" formula="100 * SQ#335 / (SQ#335 + SQ#336 + SQ#337)"/>
    </counter>

    <!-- gfx9: TCC_READ_REQ, TCC_WRITE_REQ and TOTAL_CACHE_ACCESSES; TCP has no counters to spare
         for atomics. Later: REQ_MISS and REQ. -->
    <counter name="l0-hit-rate" type="percentage" result="average">
      Texture and buffer accesses that hit in a compute unit's own cache, which gfx9 calls L1.
      <variant gpu="gfx9" formula="100 * (1 - (TCP#69 + TCP#70) / TCP#60)"/>
      <variant gpu="gfx10.1 gfx10.3" formula="100 * (1 - TCP#18 / TCP#9)"/>
    </counter>

    <!-- REQ_MISS and REQ -->
    <counter name="l1-hit-rate" type="percentage" result="average">
      Requests that hit in a shader array's cache. Writes always miss.
      <variant gpu="gfx10.1 gfx10.3" formula="100 * (1 - GL1C#18 / GL1C#14)"/>
    </counter>

    <!-- gfx9: HIT and MISS. Later: MISS and REQ. -->
    <counter name="l2-hit-rate" type="percentage" result="average">
      Requests that hit in the cache that the whole GPU shares.
      <variant gpu="gfx9" formula="100 * TCC#20 / (TCC#20 + TCC#22)"/>
      <variant gpu="gfx10.1" formula="100 * (1 - GL2C#35 / GL2C#3)"/>
      <variant gpu="gfx10.3" formula="100 * (1 - GL2C#43 / GL2C#3)"/>
    </counter>

    <!-- gfx9: EA_RDREQ, and EA_RDREQ_32B among them. Later: EA_RDREQ_32B to EA_RDREQ_128B. -->
    <counter name="l2-read-bytes" type="bytes" result="cumulative">
      Data that the L2 cache read from memory, or from the Infinity Cache.
      <variant gpu="gfx9-with-ports" unavailable="radeonsi counts only the first port to memory"/>
      <variant gpu="gfx9" formula="64 * TCC#41 - 32 * TCC#42"/>
      <variant gpu="gfx10.1 gfx10.3" before-mesa="25.0"
               unavailable="it needs Mesa 25.0, which counts every slice of the cache"/>
      <variant gpu="gfx10.1" formula="32 * GL2C#89 + 64 * GL2C#90 + 96 * GL2C#91 + 128 * GL2C#92"/>
      <variant gpu="gfx10.3"
               formula="32 * GL2C#99 + 64 * GL2C#100 + 96 * GL2C#101 + 128 * GL2C#102"/>
    </counter>

    <!-- EA_WRREQ, later MC_WRREQ, and EA_WRREQ_64B among them -->
    <counter name="l2-write-bytes" type="bytes" result="cumulative">
      Data that the L2 cache wrote to memory, or to the Infinity Cache.
      <variant gpu="gfx9-with-ports" unavailable="radeonsi counts only the first port to memory"/>
      <variant gpu="gfx9" formula="32 * (TCC#29 + TCC#30)"/>
      <variant gpu="gfx10.1 gfx10.3" before-mesa="25.0"
               unavailable="it needs Mesa 25.0, which counts every slice of the cache"/>
      <variant gpu="gfx10.1" formula="32 * (GL2C#75 + GL2C#76)"/>
      <variant gpu="gfx10.3" formula="32 * (GL2C#83 + GL2C#85)"/>
    </counter>

    <!-- Each is over PA_INPUT_PRIM. The four kinds need more counters than PA_SU has. Clipping cuts
         a primitive into pieces before the setup unit culls them, so those rates need a ceiling. -->

    <!-- CLPR_CULL_PRIM -->
    <counter name="view-cull-rate" type="percentage" result="average">
      Primitives that were wholly outside the view, of those that no shader had culled.
      <variant gpu="gfx9 gfx10.1 gfx10.3" formula="100 * PA_SU#14 / PA_SU#8"/>
    </counter>

    <!-- SU_BACK_FACE_CULL_PRIM and SU_FRONT_FACE_CULL_PRIM -->
    <counter name="face-cull-rate" type="percentage" result="average">
      Primitives that faced the wrong way, of those that no shader had culled.
      <variant gpu="gfx9 gfx10.1 gfx10.3"
               formula="min(100, 100 * (PA_SU#55 + PA_SU#56) / PA_SU#8)"/>
    </counter>

    <!-- SU_ZERO_AREA_CULL_PRIM -->
    <counter name="zero-area-cull-rate" type="percentage" result="average">
      Primitives that had no area, of those that no shader had culled.
      <variant gpu="gfx9 gfx10.1 gfx10.3" formula="min(100, 100 * PA_SU#54 / PA_SU#8)"/>
    </counter>

    <!-- CLPR_VVUCP_CLIP_PRIM -->
    <counter name="clip-rate" type="percentage" result="average">
      Primitives that had to be cut, of those that no shader had culled.
      <variant gpu="gfx9 gfx10.1 gfx10.3" formula="100 * PA_SU#21 / PA_SU#8"/>
    </counter>

    <!-- DB_SC_TILE_CULLED and SC_DB_TILE_TILES -->
    <counter name="hiz-tile-cull-rate" type="percentage" result="average">
      Tiles of pixels that the hierarchical depth and stencil test rejected whole.
      <variant gpu="gfx9 gfx10.1 gfx10.3" formula="min(100, 100 * DB#15 / DB#4)"/>
    </counter>

    <!-- P0 to P3_HIZ_QUAD_COUNT survive, of QZ0 to QZ3_QUAD_COUNT. -->
    <counter name="hiz-quad-cull-rate" type="percentage" result="average">
      Quads of pixels that the hierarchical test rejected. Drawing front to back raises it.
      <variant gpu="gfx9 gfx10.1 gfx10.3"
               formula="100 * max(0, 1 - (PA_SC#235 + PA_SC#236 + PA_SC#237 + PA_SC#238) /
                                         (PA_SC#159 + PA_SC#160 + PA_SC#161 + PA_SC#162))"/>
    </counter>

    <!-- PREZ_SAMPLES_FAILING_Z and PREZ_SAMPLES_PASSING_Z -->
    <counter name="early-z-fail-rate" type="percentage" result="average">
      Samples that failed, of those whose depth was tested before shading.
      <variant gpu="gfx9 gfx10.1 gfx10.3" formula="100 * DB#178 / (DB#177 + DB#178)"/>
    </counter>
  </group>
</backend>
