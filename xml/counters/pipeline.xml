<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- A counter's source is its query target. -->
<backend name="pipeline" include="backends/pipeline/gl.h" reader="none">
  <group name="pipeline">
    The context's GPU work, from the driver's GL queries.

    <counter name="gpu-time" type="uint64" unit="ns" result="cumulative"
             source="GL_TIMESTAMP">
      Time on the GPU's clock from finishing the work before Begin to finishing the work before
      End, idle time included. In a recording, a software renderer's frames have only busy time.
    </counter>
    <counter name="samples-passed" type="uint64" result="cumulative"
             source="GL_SAMPLES_PASSED">
      Samples that passed the depth and stencil tests.
    </counter>
    <counter name="primitives-generated" type="uint64" result="cumulative"
             source="GL_PRIMITIVES_GENERATED">
      Primitives that left vertex processing, in stream 0.
    </counter>
    <counter name="ia-vertices" type="uint64" result="cumulative"
             source="GL_VERTICES_SUBMITTED">
      Vertices submitted.
    </counter>
    <counter name="ia-primitives" type="uint64" result="cumulative"
             source="GL_PRIMITIVES_SUBMITTED">
      Primitives submitted.
    </counter>
    <counter name="vs-invocations" type="uint64" result="cumulative"
             source="GL_VERTEX_SHADER_INVOCATIONS">
      Runs of the vertex shader.
    </counter>
    <counter name="hs-invocations" type="uint64" result="cumulative"
             source="GL_TESS_CONTROL_SHADER_PATCHES">
      Patches that the tessellation control shader processed.
    </counter>
    <counter name="ds-invocations" type="uint64" result="cumulative"
             source="GL_TESS_EVALUATION_SHADER_INVOCATIONS">
      Runs of the tessellation evaluation shader.
    </counter>
    <counter name="gs-invocations" type="uint64" result="cumulative"
             source="GL_GEOMETRY_SHADER_INVOCATIONS">
      Runs of the geometry shader.
    </counter>
    <counter name="gs-primitives" type="uint64" result="cumulative"
             source="GL_GEOMETRY_SHADER_PRIMITIVES_EMITTED">
      Primitives that the geometry shader emitted.
    </counter>
    <counter name="clipper-invocations" type="uint64" result="cumulative"
             source="GL_CLIPPING_INPUT_PRIMITIVES">
      Primitives that entered clipping.
    </counter>
    <counter name="clipper-primitives-generated" type="uint64" result="cumulative"
             source="GL_CLIPPING_OUTPUT_PRIMITIVES">
      Primitives that left clipping.
    </counter>
    <counter name="ps-invocations" type="uint64" result="cumulative"
             source="GL_FRAGMENT_SHADER_INVOCATIONS">
      Runs of the fragment shader, which can exceed the pixels drawn.
    </counter>
    <counter name="cs-invocations" type="uint64" result="cumulative"
             source="GL_COMPUTE_SHADER_INVOCATIONS">
      Runs of the compute shader.
    </counter>
  </group>
</backend>
