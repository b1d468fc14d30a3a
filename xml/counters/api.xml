<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- Each counter is the tally of the same name that the hooks in xml/api/ keep. -->
<backend name="api" reader="none">
  <group name="api">
    The context's GL calls, as they are issued: one that raises an error counts too, and one that
    is only compiled into a display list does not.

    <counter name="frames" type="uint64" result="cumulative">
      Buffer swaps, of every GLX and EGL kind.
    </counter>
    <counter name="draw-calls" type="uint64" result="cumulative">
      Calls that draw: each glDraw* and glMultiDraw*, glBegin/glEnd pair, glCallList(s), glRect*,
      glBitmap, glCopyPixels and glEvalMesh*.
    </counter>
    <counter name="compute-calls" type="uint64" result="cumulative">
      Compute dispatches.
    </counter>
    <counter name="clears" type="uint64" result="cumulative">
      Calls that clear a framebuffer.
    </counter>
    <counter name="program-binds" type="uint64" result="cumulative">
      Calls that bind a program or a program pipeline.
    </counter>
    <counter name="texture-binds" type="uint64" result="cumulative">
      Calls that bind textures or images.
    </counter>
    <counter name="framebuffer-binds" type="uint64" result="cumulative">
      Calls that bind a framebuffer.
    </counter>
    <counter name="shader-compiles" type="uint64" result="cumulative">
      Shaders compiled or specialized, and assembly programs loaded.
    </counter>
    <counter name="program-links" type="uint64" result="cumulative">
      Programs linked or loaded from a binary.
    </counter>
    <counter name="buffer-upload-bytes" type="bytes" result="cumulative">
      Data given to buffers. Allocating without data is 0, and mappings have a counter of their own.
    </counter>
    <counter name="texture-upload-bytes" type="bytes" result="cumulative">
      Pixels given to textures, from memory or a pixel buffer, without row padding.
    </counter>
    <counter name="readback-bytes" type="bytes" result="cumulative">
      Data read from framebuffers, textures and buffers. Reads through a mapping are not seen.
    </counter>
    <counter name="shader-time" type="uint64" unit="ns" result="cumulative">
      Time in compiles and links, and in the first draw with each newly linked program, where
      drivers really compile.
    </counter>
    <counter name="upload-time" type="uint64" unit="ns" result="cumulative">
      Time in calls that allocate or fill buffers and textures, map buffers for writing, or unmap.
    </counter>
    <counter name="readback-time" type="uint64" unit="ns" result="cumulative">
      Time in calls that read pixels or buffers back, or map a buffer only to read it.
    </counter>
    <counter name="gpu-wait-time" type="uint64" unit="ns" result="cumulative">
      Time in glFinish, in memory barriers, in waits for fences and in reads of query results.
    </counter>
    <counter name="swap-time" type="uint64" unit="ns" result="cumulative">
      Time in buffer swaps.
    </counter>
    <counter name="mapped-upload-bytes" type="bytes" result="cumulative">
      Buffer ranges mapped for writing, or flushed if the mapping is flushed explicitly. A persistent
      mapping that is never flushed counts once, as its later writes cannot be seen.
    </counter>
    <counter name="persistent-map-bytes" type="bytes" result="level">
      The process's persistent mappings that it can write without a flush, and so unseen.
    </counter>
    <counter name="driver-wait-time" type="uint64" unit="ns" result="cumulative">
      Time before a swap in waiting for Mesa's glthread to carry out the calls that it has queued.
    </counter>
    <counter name="first-draw-time" type="uint64" unit="ns" result="cumulative">
      Time in the first clear or draw to the window after a swap, where drivers wait for a free buffer.
    </counter>
  </group>
</backend>
