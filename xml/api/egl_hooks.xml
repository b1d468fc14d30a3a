<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- The EGL calls that the layer hooks. README.md explains the attributes. -->
<OpenGLAPI prefix="egl">

<rule name="swap" count="frames" time="swap-time" when="ctx->watchers"
      before="frame_will_swap(ctx, vendor, display, (uintptr_t)surface)"
      after="frame_has_swapped(ctx)"/>
<rule name="wait" time="gpu-wait-time" when="ctx->watchers"/>

<category name="1.0">
  <function name="CreateContext"
            after="tracking_created(EGL_KEY(result), display, share,
                                    result &amp;&amp; egl_is_no_error(attributes))">
    <param name="display" type="EGLDisplay"/> <param name="config" type="EGLConfig"/>
    <param name="share" type="EGLContext"/> <param name="attributes" type="const EGLint *"/>
    <return type="EGLContext"/>
  </function>
  <function name="DestroyContext" before="tracking_destroyed(EGL_KEY(context))">
    <param name="display" type="EGLDisplay"/> <param name="context" type="EGLContext"/>
    <return type="EGLBoolean"/>
  </function>
  <function name="DestroySurface"
            before="tracking_drawable_destroyed(vendor, display, (uintptr_t)surface)">
    <param name="display" type="EGLDisplay"/> <param name="surface" type="EGLSurface"/>
    <return type="EGLBoolean"/>
  </function>
  <function name="MakeCurrent" before="tracking_will_switch(EGL_KEY(context))"
            after="tracking_switched(EGL_KEY(context), EGL_BINDING, result)">
    <param name="display" type="EGLDisplay"/> <param name="draw" type="EGLSurface"/>
    <param name="read" type="EGLSurface"/> <param name="context" type="EGLContext"/>
    <return type="EGLBoolean"/>
  </function>
  <function name="SwapBuffers" rule="swap">
    <param name="display" type="EGLDisplay"/> <param name="surface" type="EGLSurface"/>
    <return type="EGLBoolean"/>
  </function>
  <function name="Terminate" before="tracking_terminated(vendor, display)">
    <param name="display" type="EGLDisplay"/> <return type="EGLBoolean"/>
  </function>
  <function name="WaitGL" rule="wait">
    <return type="EGLBoolean"/>
  </function>
</category>

<category name="1.2">
  <function name="ReleaseThread" before="tracking_release(vendor)">
    <return type="EGLBoolean"/>
  </function>
  <function name="WaitClient" rule="wait">
    <return type="EGLBoolean"/>
  </function>
</category>

<category name="1.5">
  <function name="ClientWaitSync" rule="wait">
    <param name="display" type="EGLDisplay"/> <param name="sync" type="EGLSync"/>
    <param name="flags" type="EGLint"/> <param name="timeout" type="EGLTime"/>
    <return type="EGLint"/>
  </function>
</category>

<category name="EGL_EXT_swap_buffers_with_damage">
  <function name="SwapBuffersWithDamageEXT" alias="SwapBuffersWithDamageKHR"/>
</category>

<category name="EGL_KHR_fence_sync">
  <function name="ClientWaitSyncKHR" alias="ClientWaitSync"/>
</category>

<category name="EGL_KHR_swap_buffers_with_damage">
  <function name="SwapBuffersWithDamageKHR" rule="swap">
    <param name="display" type="EGLDisplay"/> <param name="surface" type="EGLSurface"/>
    <param name="rects" type="const EGLint *"/> <param name="num_rects" type="EGLint"/>
    <return type="EGLBoolean"/>
  </function>
</category>

<category name="EGL_NOK_swap_region">
  <function name="SwapBuffersRegionNOK" rule="swap">
    <param name="display" type="EGLDisplay"/> <param name="surface" type="EGLSurface"/>
    <param name="num_rects" type="EGLint"/> <param name="rects" type="const EGLint *"/>
    <return type="EGLBoolean"/>
  </function>
</category>

<category name="EGL_NOK_swap_region2">
  <function name="SwapBuffersRegion2NOK" alias="SwapBuffersRegionNOK"/>
</category>

<category name="EGL_NV_post_sub_buffer">
  <function name="PostSubBufferNV" rule="swap">
    <param name="display" type="EGLDisplay"/> <param name="surface" type="EGLSurface"/>
    <param name="x" type="EGLint"/> <param name="y" type="EGLint"/>
    <param name="width" type="EGLint"/> <param name="height" type="EGLint"/>
    <return type="EGLBoolean"/>
  </function>
</category>

</OpenGLAPI>
