<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<backend name="toy-gpu" include="registers.h">
  <group name="shaders" max-active="2" scope="process">
    The shader cores.

    <counter name="waves" type="uint64" result="cumulative" max="10000000001">Waves run.</counter>
    <counter name="core-heat" type="temperature" result="level" min="-40" max="125.5"
             reader="read_sensor" source="SENSOR(3)">Heat.</counter>
    <counter name="waves-per-draw" type="float" unit="waves" result="average"
             formula="max(waves - 1, 0) / draw-calls">A ratio.</counter>
  </group>
</backend>
