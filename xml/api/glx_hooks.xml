<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- The GLX calls that the layer hooks. README.md explains the attributes. -->
<OpenGLAPI prefix="glX">

<rule name="swap" count="frames" time="swap-time" when="ctx->watchers"
      before="frame_will_swap(ctx, vendor, display, drawable)" after="frame_has_swapped(ctx)"/>
<rule name="wait" time="gpu-wait-time" when="ctx->watchers"/>
<rule name="create" after="glx_created(vendor, display, result, share, false)"/>
<rule name="destroy" before="tracking_destroyed(GLX_KEY(context))"/>
<rule name="make-current" before="tracking_will_switch(GLX_KEY(context))"
      after="tracking_switched(GLX_KEY(context), (struct binding){display, draw, read}, result)"/>
<rule name="destroy-drawable" before="tracking_drawable_destroyed(vendor, display, drawable)"/>

<category name="1.0">
  <function name="CreateContext" rule="create">
    <param name="display" type="Display *"/> <param name="visual" type="XVisualInfo *"/>
    <param name="share" type="GLXContext"/> <param name="direct" type="Bool"/>
    <return type="GLXContext"/>
  </function>
  <function name="DestroyContext" rule="destroy">
    <param name="display" type="Display *"/> <param name="context" type="GLXContext"/>
  </function>
  <function name="MakeCurrent" rule="make-current"
            after="tracking_switched(GLX_KEY(context), (struct binding){display, drawable, drawable},
                                     result)">
    <param name="display" type="Display *"/> <param name="drawable" type="GLXDrawable"/>
    <param name="context" type="GLXContext"/> <return type="Bool"/>
  </function>
  <function name="SwapBuffers" rule="swap">
    <param name="display" type="Display *"/> <param name="drawable" type="GLXDrawable"/>
  </function>
  <function name="WaitGL" rule="wait"/>
</category>

<category name="1.3">
  <function name="CreateNewContext" rule="create">
    <param name="display" type="Display *"/> <param name="config" type="GLXFBConfig"/>
    <param name="type" type="int"/> <param name="share" type="GLXContext"/>
    <param name="direct" type="Bool"/> <return type="GLXContext"/>
  </function>
  <function name="DestroyPbuffer" rule="destroy-drawable">
    <param name="display" type="Display *"/> <param name="drawable" type="GLXPbuffer"/>
  </function>
  <function name="DestroyPixmap" rule="destroy-drawable">
    <param name="display" type="Display *"/> <param name="drawable" type="GLXPixmap"/>
  </function>
  <function name="DestroyWindow" rule="destroy-drawable">
    <param name="display" type="Display *"/> <param name="drawable" type="GLXWindow"/>
  </function>
  <function name="MakeContextCurrent" rule="make-current">
    <param name="display" type="Display *"/> <param name="draw" type="GLXDrawable"/>
    <param name="read" type="GLXDrawable"/> <param name="context" type="GLXContext"/>
    <return type="Bool"/>
  </function>
</category>

<category name="GLX_ARB_create_context">
  <function name="CreateContextAttribsARB"
            after="glx_created(vendor, display, result, share,
                               result &amp;&amp; glx_is_no_error(attributes))">
    <param name="display" type="Display *"/> <param name="config" type="GLXFBConfig"/>
    <param name="share" type="GLXContext"/> <param name="direct" type="Bool"/>
    <param name="attributes" type="const int *"/> <return type="GLXContext"/>
  </function>
</category>

<category name="GLX_EXT_import_context">
  <function name="FreeContextEXT" rule="destroy">
    <param name="display" type="Display *"/> <param name="context" type="GLXContext"/>
  </function>
</category>

<category name="GLX_OML_sync_control">
  <function name="SwapBuffersMscOML" rule="swap">
    <param name="display" type="Display *"/> <param name="drawable" type="GLXDrawable"/>
    <param name="target" type="int64_t"/> <param name="divisor" type="int64_t"/>
    <param name="remainder" type="int64_t"/> <return type="int64_t"/>
  </function>
</category>

<category name="GLX_SGIX_fbconfig">
  <function name="CreateContextWithConfigSGIX" rule="create">
    <param name="display" type="Display *"/> <param name="config" type="GLXFBConfigSGIX"/>
    <param name="type" type="int"/> <param name="share" type="GLXContext"/>
    <param name="direct" type="Bool"/> <return type="GLXContext"/>
  </function>
</category>

</OpenGLAPI>
