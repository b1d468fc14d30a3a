<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- A 64-bit counter holds its number times 2^32. -->
<backend name="fixed" reader="fixed_read_source">
  <group name="types">
    <counter name="a-uint64" type="uint64" result="level" source="1">Holds 1.</counter>
    <counter name="a-uint" type="uint" result="level" source="2" min="1" max="9">Holds 2.</counter>
    <counter name="a-float" type="float" result="level" source="3" min="-4.5" max="4.5">Holds 3.</counter>
    <counter name="a-percentage" type="percentage" result="level" source="4">Holds 4.</counter>
    <counter name="a-bytes" type="bytes" result="level" source="5" max="0x10000000000">Holds 5.</counter>
    <counter name="a-microseconds" type="microseconds" result="level" source="6">Holds 6.</counter>
    <counter name="a-hz" type="hz" result="level" source="7">Holds 7.</counter>
    <counter name="a-dbm" type="dbm" result="level" source="8">Holds 8.</counter>
    <counter name="a-temperature" type="temperature" result="level" source="9">Holds 9.</counter>
    <counter name="a-volts" type="volts" result="level" source="10">Holds 10.</counter>
    <counter name="a-amps" type="amps" result="level" source="11">Holds 11.</counter>
    <counter name="a-watts" type="watts" result="level" source="12">Holds 12.</counter>
  </group>

  <group name="oddities">
    <counter name="zero" type="uint64" result="level" source="0">Holds 0.</counter>
    <counter name="unreadable" type="uint64" result="level" reader="fixed_read_nothing">Fails.</counter>
    <counter name="absent" type="uint64" result="level" reader="none">Is unavailable.</counter>
  </group>

  <group name="narrow" max-active="2">
    <counter name="left" type="uint" result="level" source="20">Holds 20.</counter>
    <counter name="middle" type="uint" result="level" source="30">Holds 30.</counter>
    <counter name="right" type="uint" result="level" source="40">Holds 40.</counter>
  </group>

  <group name="formulas">
    <counter name="per-clear" type="float" result="average" formula="a-watts / clears">Spans backends.</counter>
    <counter name="nested" type="uint" result="average" formula="per-clear * a-uint + 1">Nests.</counter>
    <counter name="over-zero" type="float" result="average" formula="a-hz / zero">Divides by 0.</counter>
    <counter name="negative" type="uint" result="average" formula="zero - a-hz">Does not fit.</counter>
    <counter name="of-unreadable" type="float" result="average" formula="unreadable + 1">Fails.</counter>
    <counter name="of-absent" type="float" result="average" formula="absent + 1">Lacks an input.</counter>
    <counter name="of-of-absent" type="float" result="average" formula="of-absent + 1">So does this.</counter>
    <counter name="two-narrow" type="uint" result="average" formula="left + middle">Fills a group.</counter>
    <counter name="three-narrow" type="uint" result="average" formula="left + middle + right">Overfills it.</counter>
  </group>
</backend>
