<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- The GL and GLES calls that the layer hooks. README.md explains the attributes. -->
<OpenGLAPI>

<tally name="driver-wait-time"/>
<tally name="first-draw-time"/>

<rule name="draw" count="draw-calls" unless="ctx->info.only_compiling"
      before="ctx->info.draws_issued++"
      when="commands_is_due(ctx)" before-timing="commands_begin(ctx, COMMAND_DRAW)"
      time="shader-time" time-when="commands_is_first_use(ctx)"
      after-timing="commands_end(ctx, started, elapsed)"/>
<rule name="compute" count="compute-calls" unless="ctx->info.only_compiling"
      before="ctx->info.draws_issued++" when="commands_is_due_elsewhere(ctx)"
      before-timing="commands_begin_elsewhere(ctx, COMMAND_DISPATCH, 0)"
      time="shader-time" time-when="commands_is_first_use(ctx)"
      after-timing="commands_end(ctx, started, elapsed)"/>
<rule name="clear" count="clears" unless="ctx->info.only_compiling"
      when="commands_is_due(ctx)" before-timing="commands_begin(ctx, COMMAND_FILL)"
      after-timing="commands_end(ctx, started, elapsed)"/>
<rule name="blit" when="commands_is_due(ctx)" before-timing="commands_begin(ctx, COMMAND_FILL)"
      after-timing="commands_end(ctx, started, elapsed)"/>
<rule name="named-fill" when="commands_is_due_elsewhere(ctx)"
      before-timing="commands_begin_elsewhere(ctx, COMMAND_FILL, framebuffer)"
      after-timing="commands_end(ctx, started, elapsed)"/>
<rule name="mipmap" when="commands_is_due_elsewhere(ctx)"
      before-timing="commands_begin_elsewhere(ctx, COMMAND_MIPMAP, 0)"
      after-timing="commands_end(ctx, started, elapsed)"/>
<rule name="attach" after="targets_attach(ctx, target, attachment, texture, level)"/>
<rule name="named-attach" after="targets_attach_named(ctx, framebuffer, attachment, texture, level)"/>
<rule name="program-bind" count="program-binds" unless="ctx->info.only_compiling"/>
<rule name="compile" count="shader-compiles" time="shader-time" when="ctx->watchers"/>
<rule name="link" count="program-links" time="shader-time" when="ctx->watchers"/>
<rule name="shader-work" time="shader-time" when="ctx->watchers"/>
<rule name="buffer-upload" time="upload-time" when="ctx->watchers"
      bytes="buffer-upload-bytes" size="transfer_given(data, size)"/>
<rule name="texture-upload" time="upload-time" when="ctx->watchers" bytes="texture-upload-bytes"
      before="frame_may_wait(ctx)"/>
<rule name="upload-work" time="upload-time" when="ctx->watchers"/>
<rule name="map" time="upload-time" when="ctx->watchers"
      before="if (access != GL_WRITE_ONLY) frame_may_wait(ctx)"
      other-time="readback-time" other-when="access == GL_READ_ONLY" bytes="mapped-upload-bytes"/>
<rule name="map-range" time="upload-time" when="ctx->watchers"
      before="if (access &amp; GL_MAP_READ_BIT) frame_may_wait(ctx)"
      other-time="readback-time" other-when="!(access &amp; GL_MAP_WRITE_BIT)"
      bytes="mapped-upload-bytes" size="mappings_range_size(result, length, access)"/>
<rule name="flush-range" time="upload-time" when="ctx->watchers"
      bytes="mapped-upload-bytes" size="MAX2(length, 0)"/>
<rule name="readback" time="readback-time" when="ctx->watchers" bytes="readback-bytes"
      before="frame_may_wait(ctx)"/>
<rule name="read-pixels" time="readback-time" when="ctx->watchers"
      bytes="readback-bytes" size="transfer_image(format, type, width, height, 1)"
      before="frame_will_end(ctx, FRAME_ON_READ_PIXELS)" after="frame_has_ended(ctx, FRAME_ON_READ_PIXELS)"/>
<rule name="wait" time="gpu-wait-time" when="ctx->watchers" before="frame_will_wait(ctx)"/>
<rule name="get" when="pname == GL_NUM_EXTENSIONS &amp;&amp; data &amp;&amp; extensions_adds_index(ctx)"
      instead="*data = ctx->extensions.num_indexed + ctx->extensions.num_added"/>

<category name="1.0">
  <function name="Begin" rule="draw" after="layer_context_enter_begin_end(ctx)">
    <param name="mode" type="GLenum"/>
  </function>
  <function name="Bitmap" rule="draw">
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="xorig" type="GLfloat"/> <param name="yorig" type="GLfloat"/>
    <param name="xmove" type="GLfloat"/> <param name="ymove" type="GLfloat"/>
    <param name="bitmap" type="const GLubyte *"/>
  </function>
  <function name="CallList" rule="draw" unless="ctx->info.only_compiling | ctx->info.in_begin_end"
            intercept="true">
    <param name="list" type="GLuint"/>
  </function>
  <function name="CallLists" rule="draw" unless="ctx->info.only_compiling | ctx->info.in_begin_end"
            intercept="true">
    <param name="n" type="GLsizei"/> <param name="type" type="GLenum"/>
    <param name="lists" type="const void *"/>
  </function>
  <function name="Clear" rule="clear">
    <param name="mask" type="GLbitfield"/>
  </function>
  <function name="CopyPixels" rule="draw">
    <param name="x" type="GLint"/> <param name="y" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="type" type="GLenum"/>
  </function>
  <function name="DeleteLists" intercept="true">
    <param name="list" type="GLuint"/> <param name="range" type="GLsizei"/>
  </function>
  <function name="DrawPixels" rule="draw">
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="End" before="layer_context_leave_begin_end(ctx)"/>
  <function name="EndList" intercept="true" before="layer_context_close_list(ctx)"/>
  <function name="EvalMesh1" rule="draw">
    <param name="mode" type="GLenum"/> <param name="i1" type="GLint"/> <param name="i2" type="GLint"/>
  </function>
  <function name="EvalMesh2" rule="draw">
    <param name="mode" type="GLenum"/> <param name="i1" type="GLint"/> <param name="i2" type="GLint"/>
    <param name="j1" type="GLint"/> <param name="j2" type="GLint"/>
  </function>
  <function name="Finish" rule="wait"
            before="frame_will_wait(ctx), frame_will_end(ctx, FRAME_ON_FINISH)"
            after="frame_has_waited(ctx), frame_has_ended(ctx, FRAME_ON_FINISH)"/>
  <function name="Flush"
            before="frame_will_end(ctx, FRAME_ON_FLUSH)" after="frame_has_ended(ctx, FRAME_ON_FLUSH)"/>
  <function name="GetBooleanv" intercept="true">
    <param name="pname" type="GLenum"/> <param name="data" type="GLboolean *"/>
  </function>
  <function name="GetDoublev" rule="get">
    <param name="pname" type="GLenum"/> <param name="data" type="GLdouble *"/>
  </function>
  <function name="GetError" when="ctx->held_error" instead="errors_take_held(ctx)">
    <return type="GLenum"/>
  </function>
  <function name="GetFloatv" rule="get" intercept="true">
    <param name="pname" type="GLenum"/> <param name="data" type="GLfloat *"/>
  </function>
  <function name="GetIntegerv" rule="get" intercept="true">
    <param name="pname" type="GLenum"/> <param name="data" type="GLint *"/>
  </function>
  <function name="GetString" when="name == GL_EXTENSIONS"
            instead="extensions_append(ctx, real(name))">
    <param name="name" type="GLenum"/> <return type="const GLubyte *"/>
  </function>
  <function name="GetTexImage" rule="readback"
            size="transfer_level(ctx, BY_TARGET, 0, target, level, format, type)">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="void *"/>
  </function>
  <function name="NewList" intercept="true" after="layer_context_open_list(ctx, list, mode)">
    <param name="list" type="GLuint"/> <param name="mode" type="GLenum"/>
  </function>
  <function name="ReadPixels" rule="read-pixels">
    <param name="x" type="GLint"/> <param name="y" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="void *"/>
  </function>
  <function name="Rectd" rule="draw">
    <param name="x1" type="GLdouble"/> <param name="y1" type="GLdouble"/>
    <param name="x2" type="GLdouble"/> <param name="y2" type="GLdouble"/>
  </function>
  <function name="Rectdv" rule="draw">
    <param name="v1" type="const GLdouble *"/> <param name="v2" type="const GLdouble *"/>
  </function>
  <function name="Rectf" rule="draw">
    <param name="x1" type="GLfloat"/> <param name="y1" type="GLfloat"/>
    <param name="x2" type="GLfloat"/> <param name="y2" type="GLfloat"/>
  </function>
  <function name="Rectfv" rule="draw">
    <param name="v1" type="const GLfloat *"/> <param name="v2" type="const GLfloat *"/>
  </function>
  <function name="Recti" rule="draw">
    <param name="x1" type="GLint"/> <param name="y1" type="GLint"/> <param name="x2" type="GLint"/>
    <param name="y2" type="GLint"/>
  </function>
  <function name="Rectiv" rule="draw">
    <param name="v1" type="const GLint *"/> <param name="v2" type="const GLint *"/>
  </function>
  <function name="Rects" rule="draw">
    <param name="x1" type="GLshort"/> <param name="y1" type="GLshort"/>
    <param name="x2" type="GLshort"/> <param name="y2" type="GLshort"/>
  </function>
  <function name="Rectsv" rule="draw">
    <param name="v1" type="const GLshort *"/> <param name="v2" type="const GLshort *"/>
  </function>
  <function name="TexImage1D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, 1, 1))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="internalformat" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="TexImage2D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, 1))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="internalformat" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
</category>

<category name="1.1">
  <function name="BindTexture" count="texture-binds" unless="ctx->info.only_compiling">
    <param name="target" type="GLenum"/> <param name="texture" type="GLuint"/>
  </function>
  <function name="DrawArrays" rule="draw">
    <param name="mode" type="GLenum"/> <param name="first" type="GLint"/>
    <param name="count" type="GLsizei"/>
  </function>
  <function name="DrawElements" rule="draw">
    <param name="mode" type="GLenum"/> <param name="count" type="GLsizei"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *"/>
  </function>
  <function name="TexSubImage1D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, 1, 1))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="TexSubImage2D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, 1))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
</category>

<category name="1.2">
  <function name="DrawRangeElements" rule="draw">
    <param name="mode" type="GLenum"/> <param name="start" type="GLuint"/>
    <param name="end" type="GLuint"/> <param name="count" type="GLsizei"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *"/>
  </function>
  <function name="TexImage3D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="internalformat" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="TexSubImage3D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="zoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
</category>

<category name="1.3">
  <function name="CompressedTexImage1D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, data, MAX2(imageSize, 0))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="imageSize" type="GLsizei"/>
    <param name="data" type="const void *"/>
  </function>
  <function name="CompressedTexImage2D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, data, MAX2(imageSize, 0))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="imageSize" type="GLsizei"/> <param name="data" type="const void *"/>
  </function>
  <function name="CompressedTexImage3D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, data, MAX2(imageSize, 0))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="imageSize" type="GLsizei"/>
    <param name="data" type="const void *"/>
  </function>
  <function name="CompressedTexSubImage1D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, data, MAX2(imageSize, 0))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="imageSize" type="GLsizei"/>
    <param name="data" type="const void *"/>
  </function>
  <function name="CompressedTexSubImage2D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, data, MAX2(imageSize, 0))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="imageSize" type="GLsizei"/>
    <param name="data" type="const void *"/>
  </function>
  <function name="CompressedTexSubImage3D" rule="texture-upload"
            size="transfer_unpacked(ctx, target, data, MAX2(imageSize, 0))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="zoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="imageSize" type="GLsizei"/>
    <param name="data" type="const void *"/>
  </function>
  <function name="GetCompressedTexImage" rule="readback"
            size="transfer_compressed_level(ctx, BY_TARGET, 0, target, level)">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="img" type="void *"/>
  </function>
</category>

<category name="1.4">
  <function name="MultiDrawArrays" rule="draw">
    <param name="mode" type="GLenum"/> <param name="first" type="const GLint *"/>
    <param name="count" type="const GLsizei *"/> <param name="drawcount" type="GLsizei"/>
  </function>
  <function name="MultiDrawElements" rule="draw">
    <param name="mode" type="GLenum"/> <param name="count" type="const GLsizei *"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *const *"/>
    <param name="drawcount" type="GLsizei"/>
  </function>
</category>

<category name="1.5">
  <function name="BeginQuery" intercept="true">
    <param name="target" type="GLenum"/> <param name="id" type="GLuint"/>
  </function>
  <function name="BufferData" rule="buffer-upload">
    <param name="target" type="GLenum"/> <param name="size" type="GLsizeiptr"/>
    <param name="data" type="const void *"/> <param name="usage" type="GLenum"/>
  </function>
  <function name="BufferSubData" rule="buffer-upload">
    <param name="target" type="GLenum"/> <param name="offset" type="GLintptr"/>
    <param name="size" type="GLsizeiptr"/> <param name="data" type="const void *"/>
  </function>
  <function name="DeleteBuffers" before="mappings_will_delete(ctx, n, buffers)">
    <param name="n" type="GLsizei"/> <param name="buffers" type="const GLuint *"/>
  </function>
  <function name="DeleteQueries" intercept="true">
    <param name="n" type="GLsizei"/> <param name="ids" type="const GLuint *"/>
  </function>
  <function name="EndQuery" intercept="true">
    <param name="target" type="GLenum"/>
  </function>
  <function name="GenQueries" intercept="true">
    <param name="n" type="GLsizei"/> <param name="ids" type="GLuint *"/>
  </function>
  <function name="GetBufferSubData" rule="readback" size="transfer_given(data, size)">
    <param name="target" type="GLenum"/> <param name="offset" type="GLintptr"/>
    <param name="size" type="GLsizeiptr"/> <param name="data" type="void *"/>
  </function>
  <function name="GetQueryObjectiv" rule="wait" intercept="true">
    <param name="id" type="GLuint"/> <param name="pname" type="GLenum"/>
    <param name="params" type="GLint *"/>
  </function>
  <function name="GetQueryObjectuiv" rule="wait" intercept="true">
    <param name="id" type="GLuint"/> <param name="pname" type="GLenum"/>
    <param name="params" type="GLuint *"/>
  </function>
  <function name="GetQueryiv" intercept="true">
    <param name="target" type="GLenum"/> <param name="pname" type="GLenum"/>
    <param name="params" type="GLint *"/>
  </function>
  <function name="IsQuery" intercept="true">
    <param name="id" type="GLuint"/> <return type="GLboolean"/>
  </function>
  <function name="MapBuffer" rule="map"
            size="mappings_whole_size(ctx, result, target, 0, access)">
    <param name="target" type="GLenum"/> <param name="access" type="GLenum"/>
    <return type="void *"/>
  </function>
  <function name="UnmapBuffer" rule="upload-work" before="mappings_will_unmap(ctx, target, 0)">
    <param name="target" type="GLenum"/> <return type="GLboolean"/>
  </function>
</category>

<category name="2.0">
  <function name="CompileShader" rule="compile">
    <param name="shader" type="GLuint"/>
  </function>
  <function name="LinkProgram" rule="link" before="program_names_will_link(ctx, program)"
            after="programs_linked(ctx, program)">
    <param name="program" type="GLuint"/>
  </function>
  <function name="UseProgram" rule="program-bind" before="programs_use(ctx, program)">
    <param name="program" type="GLuint"/>
  </function>
</category>

<category name="3.0">
  <function name="BeginConditionalRender" intercept="true">
    <param name="id" type="GLuint"/> <param name="mode" type="GLenum"/>
  </function>
  <function name="BindFramebuffer" count="framebuffer-binds"
            before="targets_bind(ctx, target, framebuffer)">
    <param name="target" type="GLenum"/> <param name="framebuffer" type="GLuint"/>
  </function>
  <function name="BlitFramebuffer" rule="blit">
    <param name="srcX0" type="GLint"/> <param name="srcY0" type="GLint"/>
    <param name="srcX1" type="GLint"/> <param name="srcY1" type="GLint"/>
    <param name="dstX0" type="GLint"/> <param name="dstY0" type="GLint"/>
    <param name="dstX1" type="GLint"/> <param name="dstY1" type="GLint"/>
    <param name="mask" type="GLbitfield"/> <param name="filter" type="GLenum"/>
  </function>
  <function name="ClearBufferfi" rule="clear">
    <param name="buffer" type="GLenum"/> <param name="drawbuffer" type="GLint"/>
    <param name="depth" type="GLfloat"/> <param name="stencil" type="GLint"/>
  </function>
  <function name="ClearBufferfv" rule="clear">
    <param name="buffer" type="GLenum"/> <param name="drawbuffer" type="GLint"/>
    <param name="value" type="const GLfloat *"/>
  </function>
  <function name="ClearBufferiv" rule="clear">
    <param name="buffer" type="GLenum"/> <param name="drawbuffer" type="GLint"/>
    <param name="value" type="const GLint *"/>
  </function>
  <function name="ClearBufferuiv" rule="clear">
    <param name="buffer" type="GLenum"/> <param name="drawbuffer" type="GLint"/>
    <param name="value" type="const GLuint *"/>
  </function>
  <function name="DeleteFramebuffers" after="targets_delete(ctx, n, framebuffers)">
    <param name="n" type="GLsizei"/> <param name="framebuffers" type="const GLuint *"/>
  </function>
  <function name="EndConditionalRender" intercept="true"/>
  <function name="FlushMappedBufferRange" rule="flush-range">
    <param name="target" type="GLenum"/> <param name="offset" type="GLintptr"/>
    <param name="length" type="GLsizeiptr"/>
  </function>
  <function name="FramebufferRenderbuffer"
            after="targets_attach(ctx, target, attachment, renderbuffer, -1)">
    <param name="target" type="GLenum"/> <param name="attachment" type="GLenum"/>
    <param name="renderbuffertarget" type="GLenum"/> <param name="renderbuffer" type="GLuint"/>
  </function>
  <function name="FramebufferTexture1D" rule="attach">
    <param name="target" type="GLenum"/> <param name="attachment" type="GLenum"/>
    <param name="textarget" type="GLenum"/> <param name="texture" type="GLuint"/>
    <param name="level" type="GLint"/>
  </function>
  <function name="FramebufferTexture2D" rule="attach">
    <param name="target" type="GLenum"/> <param name="attachment" type="GLenum"/>
    <param name="textarget" type="GLenum"/> <param name="texture" type="GLuint"/>
    <param name="level" type="GLint"/>
  </function>
  <function name="FramebufferTexture3D" rule="attach">
    <param name="target" type="GLenum"/> <param name="attachment" type="GLenum"/>
    <param name="textarget" type="GLenum"/> <param name="texture" type="GLuint"/>
    <param name="level" type="GLint"/> <param name="zoffset" type="GLint"/>
  </function>
  <function name="FramebufferTextureLayer" rule="attach">
    <param name="target" type="GLenum"/> <param name="attachment" type="GLenum"/>
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="layer" type="GLint"/>
  </function>
  <function name="GenerateMipmap" rule="mipmap">
    <param name="target" type="GLenum"/>
  </function>
  <function name="GetStringi"
            when="name == GL_EXTENSIONS &amp;&amp; extensions_is_our_index(ctx, index)"
            instead="(const GLubyte *)ctx->extensions.added[index - ctx->extensions.num_indexed]">
    <param name="name" type="GLenum"/> <param name="index" type="GLuint"/>
    <return type="const GLubyte *"/>
  </function>
  <function name="MapBufferRange" rule="map-range"
            after="mappings_mapped(ctx, result, target, 0, length, access)">
    <param name="target" type="GLenum"/> <param name="offset" type="GLintptr"/>
    <param name="length" type="GLsizeiptr"/> <param name="access" type="GLbitfield"/>
    <return type="void *"/>
  </function>
</category>

<category name="3.1">
  <function name="DrawArraysInstanced" rule="draw">
    <param name="mode" type="GLenum"/> <param name="first" type="GLint"/>
    <param name="count" type="GLsizei"/> <param name="instancecount" type="GLsizei"/>
  </function>
  <function name="DrawElementsInstanced" rule="draw">
    <param name="mode" type="GLenum"/> <param name="count" type="GLsizei"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *"/>
    <param name="instancecount" type="GLsizei"/>
  </function>
</category>

<category name="3.2">
  <function name="FenceSync" before="frame_will_fence(ctx)">
    <param name="condition" type="GLenum"/> <param name="flags" type="GLbitfield"/>
    <return type="GLsync"/>
  </function>
  <function name="ClientWaitSync" rule="wait" after="frame_has_waited_for_fence(ctx)">
    <param name="sync" type="GLsync"/> <param name="flags" type="GLbitfield"/>
    <param name="timeout" type="GLuint64"/> <return type="GLenum"/>
  </function>
  <function name="DrawElementsBaseVertex" rule="draw">
    <param name="mode" type="GLenum"/> <param name="count" type="GLsizei"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *"/>
    <param name="basevertex" type="GLint"/>
  </function>
  <function name="DrawElementsInstancedBaseVertex" rule="draw">
    <param name="mode" type="GLenum"/> <param name="count" type="GLsizei"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *"/>
    <param name="instancecount" type="GLsizei"/> <param name="basevertex" type="GLint"/>
  </function>
  <function name="DrawRangeElementsBaseVertex" rule="draw">
    <param name="mode" type="GLenum"/> <param name="start" type="GLuint"/>
    <param name="end" type="GLuint"/> <param name="count" type="GLsizei"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *"/>
    <param name="basevertex" type="GLint"/>
  </function>
  <function name="FramebufferTexture" rule="attach">
    <param name="target" type="GLenum"/> <param name="attachment" type="GLenum"/>
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
  </function>
  <function name="GetInteger64v" rule="get" intercept="true">
    <param name="pname" type="GLenum"/> <param name="data" type="GLint64 *"/>
  </function>
  <function name="MultiDrawElementsBaseVertex" rule="draw">
    <param name="mode" type="GLenum"/> <param name="count" type="const GLsizei *"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *const *"/>
    <param name="drawcount" type="GLsizei"/> <param name="basevertex" type="const GLint *"/>
  </function>
</category>

<category name="3.3">
  <function name="GetQueryObjecti64v" rule="wait" intercept="true">
    <param name="id" type="GLuint"/> <param name="pname" type="GLenum"/>
    <param name="params" type="GLint64 *"/>
  </function>
  <function name="GetQueryObjectui64v" rule="wait" intercept="true">
    <param name="id" type="GLuint"/> <param name="pname" type="GLenum"/>
    <param name="params" type="GLuint64 *"/>
  </function>
  <function name="QueryCounter" intercept="true">
    <param name="id" type="GLuint"/> <param name="target" type="GLenum"/>
  </function>
</category>

<category name="4.0">
  <function name="BeginQueryIndexed" intercept="true">
    <param name="target" type="GLenum"/> <param name="index" type="GLuint"/>
    <param name="id" type="GLuint"/>
  </function>
  <function name="DrawArraysIndirect" rule="draw">
    <param name="mode" type="GLenum"/> <param name="indirect" type="const void *"/>
  </function>
  <function name="DrawElementsIndirect" rule="draw">
    <param name="mode" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="indirect" type="const void *"/>
  </function>
  <function name="DrawTransformFeedback" rule="draw">
    <param name="mode" type="GLenum"/> <param name="id" type="GLuint"/>
  </function>
  <function name="DrawTransformFeedbackStream" rule="draw">
    <param name="mode" type="GLenum"/> <param name="id" type="GLuint"/>
    <param name="stream" type="GLuint"/>
  </function>
  <function name="EndQueryIndexed" intercept="true">
    <param name="target" type="GLenum"/> <param name="index" type="GLuint"/>
  </function>
  <function name="GetQueryIndexediv" intercept="true">
    <param name="target" type="GLenum"/> <param name="index" type="GLuint"/>
    <param name="pname" type="GLenum"/> <param name="params" type="GLint *"/>
  </function>
</category>

<category name="4.1">
  <function name="BindProgramPipeline" count="program-binds"
            before="programs_use_pipeline(ctx, pipeline)">
    <param name="pipeline" type="GLuint"/>
  </function>
  <function name="CreateShaderProgramv" rule="link"
            before="layer_context_tally(ctx, TALLY_SHADER_COMPILES, 1)"
            after="programs_linked(ctx, result), program_names_from_strings(ctx, result, type, count, strings)">
    <param name="type" type="GLenum"/> <param name="count" type="GLsizei"/>
    <param name="strings" type="const GLchar *const *"/> <return type="GLuint"/>
  </function>
  <function name="ProgramBinary" rule="link"
            after="programs_linked(ctx, program), program_names_from_binary(ctx, program, binary, length)">
    <param name="program" type="GLuint"/> <param name="binaryFormat" type="GLenum"/>
    <param name="binary" type="const void *"/> <param name="length" type="GLsizei"/>
  </function>
  <function name="ShaderBinary" rule="shader-work">
    <param name="count" type="GLsizei"/> <param name="shaders" type="const GLuint *"/>
    <param name="binaryFormat" type="GLenum"/> <param name="binary" type="const void *"/>
    <param name="length" type="GLsizei"/>
  </function>
  <function name="UseProgramStages" before="programs_attach(ctx, pipeline, program)">
    <param name="pipeline" type="GLuint"/> <param name="stages" type="GLbitfield"/>
    <param name="program" type="GLuint"/>
  </function>
</category>

<category name="4.2">
  <function name="BindImageTexture" count="texture-binds">
    <param name="unit" type="GLuint"/> <param name="texture" type="GLuint"/>
    <param name="level" type="GLint"/> <param name="layered" type="GLboolean"/>
    <param name="layer" type="GLint"/> <param name="access" type="GLenum"/>
    <param name="format" type="GLenum"/>
  </function>
  <function name="DrawArraysInstancedBaseInstance" rule="draw">
    <param name="mode" type="GLenum"/> <param name="first" type="GLint"/>
    <param name="count" type="GLsizei"/> <param name="instancecount" type="GLsizei"/>
    <param name="baseinstance" type="GLuint"/>
  </function>
  <function name="DrawElementsInstancedBaseInstance" rule="draw">
    <param name="mode" type="GLenum"/> <param name="count" type="GLsizei"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *"/>
    <param name="instancecount" type="GLsizei"/> <param name="baseinstance" type="GLuint"/>
  </function>
  <function name="DrawElementsInstancedBaseVertexBaseInstance" rule="draw">
    <param name="mode" type="GLenum"/> <param name="count" type="GLsizei"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *"/>
    <param name="instancecount" type="GLsizei"/> <param name="basevertex" type="GLint"/>
    <param name="baseinstance" type="GLuint"/>
  </function>
  <function name="DrawTransformFeedbackInstanced" rule="draw">
    <param name="mode" type="GLenum"/> <param name="id" type="GLuint"/>
    <param name="instancecount" type="GLsizei"/>
  </function>
  <function name="DrawTransformFeedbackStreamInstanced" rule="draw">
    <param name="mode" type="GLenum"/> <param name="id" type="GLuint"/>
    <param name="stream" type="GLuint"/> <param name="instancecount" type="GLsizei"/>
  </function>
  <function name="TexStorage1D" rule="upload-work">
    <param name="target" type="GLenum"/> <param name="levels" type="GLsizei"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
  </function>
  <function name="TexStorage2D" rule="upload-work">
    <param name="target" type="GLenum"/> <param name="levels" type="GLsizei"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/>
  </function>
  <function name="TexStorage3D" rule="upload-work">
    <param name="target" type="GLenum"/> <param name="levels" type="GLsizei"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
  </function>
  <function name="MemoryBarrier" rule="wait">
    <param name="barriers" type="GLbitfield"/>
  </function>
</category>

<category name="4.3">
  <function name="PushDebugGroup" after="frame_push_group(ctx, source, length, message)">
    <param name="source" type="GLenum"/> <param name="id" type="GLuint"/>
    <param name="length" type="GLsizei"/> <param name="message" type="const GLchar *"/>
  </function>
  <function name="PopDebugGroup" before="frame_pop_pass(ctx, PASS_GROUP)"/>
  <function name="DispatchCompute" rule="compute">
    <param name="num_groups_x" type="GLuint"/> <param name="num_groups_y" type="GLuint"/>
    <param name="num_groups_z" type="GLuint"/>
  </function>
  <function name="DispatchComputeIndirect" rule="compute">
    <param name="indirect" type="GLintptr"/>
  </function>
  <function name="GetObjectLabel" intercept="true">
    <param name="identifier" type="GLenum"/> <param name="name" type="GLuint"/>
    <param name="bufSize" type="GLsizei"/> <param name="length" type="GLsizei *"/>
    <param name="label" type="GLchar *"/>
  </function>
  <function name="MultiDrawArraysIndirect" rule="draw">
    <param name="mode" type="GLenum"/> <param name="indirect" type="const void *"/>
    <param name="drawcount" type="GLsizei"/> <param name="stride" type="GLsizei"/>
  </function>
  <function name="MultiDrawElementsIndirect" rule="draw">
    <param name="mode" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="indirect" type="const void *"/> <param name="drawcount" type="GLsizei"/>
    <param name="stride" type="GLsizei"/>
  </function>
  <function name="ObjectLabel" intercept="true" after="slow_calls_label(ctx, identifier, name, length, label)">
    <param name="identifier" type="GLenum"/> <param name="name" type="GLuint"/>
    <param name="length" type="GLsizei"/> <param name="label" type="const GLchar *"/>
  </function>
</category>

<category name="4.4">
  <function name="BindImageTextures" count="texture-binds">
    <param name="first" type="GLuint"/> <param name="count" type="GLsizei"/>
    <param name="textures" type="const GLuint *"/>
  </function>
  <function name="BindTextures" count="texture-binds">
    <param name="first" type="GLuint"/> <param name="count" type="GLsizei"/>
    <param name="textures" type="const GLuint *"/>
  </function>
  <function name="BufferStorage" rule="buffer-upload">
    <param name="target" type="GLenum"/> <param name="size" type="GLsizeiptr"/>
    <param name="data" type="const void *"/> <param name="flags" type="GLbitfield"/>
  </function>
</category>

<category name="4.5">
  <function name="BindTextureUnit" count="texture-binds">
    <param name="unit" type="GLuint"/> <param name="texture" type="GLuint"/>
  </function>
  <function name="BlitNamedFramebuffer" rule="named-fill">
    <param name="readFramebuffer" type="GLuint"/> <param name="framebuffer" type="GLuint"/>
    <param name="srcX0" type="GLint"/> <param name="srcY0" type="GLint"/>
    <param name="srcX1" type="GLint"/> <param name="srcY1" type="GLint"/>
    <param name="dstX0" type="GLint"/> <param name="dstY0" type="GLint"/>
    <param name="dstX1" type="GLint"/> <param name="dstY1" type="GLint"/>
    <param name="mask" type="GLbitfield"/> <param name="filter" type="GLenum"/>
  </function>
  <function name="ClearNamedFramebufferfi" rule="named-fill" count="clears">
    <param name="framebuffer" type="GLuint"/> <param name="buffer" type="GLenum"/>
    <param name="drawbuffer" type="GLint"/> <param name="depth" type="GLfloat"/>
    <param name="stencil" type="GLint"/>
  </function>
  <function name="ClearNamedFramebufferfv" rule="named-fill" count="clears">
    <param name="framebuffer" type="GLuint"/> <param name="buffer" type="GLenum"/>
    <param name="drawbuffer" type="GLint"/> <param name="value" type="const GLfloat *"/>
  </function>
  <function name="ClearNamedFramebufferiv" rule="named-fill" count="clears">
    <param name="framebuffer" type="GLuint"/> <param name="buffer" type="GLenum"/>
    <param name="drawbuffer" type="GLint"/> <param name="value" type="const GLint *"/>
  </function>
  <function name="ClearNamedFramebufferuiv" rule="named-fill" count="clears">
    <param name="framebuffer" type="GLuint"/> <param name="buffer" type="GLenum"/>
    <param name="drawbuffer" type="GLint"/> <param name="value" type="const GLuint *"/>
  </function>
  <function name="CompressedTextureSubImage1D" rule="texture-upload"
            size="transfer_unpacked(ctx, 0, data, MAX2(imageSize, 0))">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="imageSize" type="GLsizei"/>
    <param name="data" type="const void *"/>
  </function>
  <function name="CompressedTextureSubImage2D" rule="texture-upload"
            size="transfer_unpacked(ctx, 0, data, MAX2(imageSize, 0))">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="imageSize" type="GLsizei"/>
    <param name="data" type="const void *"/>
  </function>
  <function name="CompressedTextureSubImage3D" rule="texture-upload"
            size="transfer_unpacked(ctx, 0, data, MAX2(imageSize, 0))">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="zoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="imageSize" type="GLsizei"/>
    <param name="data" type="const void *"/>
  </function>
  <function name="CreateQueries" intercept="true">
    <param name="target" type="GLenum"/> <param name="n" type="GLsizei"/>
    <param name="ids" type="GLuint *"/>
  </function>
  <function name="FlushMappedNamedBufferRange" rule="flush-range">
    <param name="buffer" type="GLuint"/> <param name="offset" type="GLintptr"/>
    <param name="length" type="GLsizeiptr"/>
  </function>
  <function name="GenerateTextureMipmap" rule="mipmap">
    <param name="texture" type="GLuint"/>
  </function>
  <function name="GetCompressedTextureImage" rule="readback"
            size="transfer_compressed_level(ctx, BY_NAME, texture, 0, level)">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="bufSize" type="GLsizei"/> <param name="pixels" type="void *"/>
  </function>
  <function name="GetCompressedTextureSubImage" rule="readback"
            size="transfer_compressed_part(ctx, texture, level, width, height, depth)">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="zoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="bufSize" type="GLsizei"/> <param name="pixels" type="void *"/>
  </function>
  <function name="GetNamedBufferSubData" rule="readback" size="transfer_given(data, size)">
    <param name="buffer" type="GLuint"/> <param name="offset" type="GLintptr"/>
    <param name="size" type="GLsizeiptr"/> <param name="data" type="void *"/>
  </function>
  <function name="GetQueryBufferObjecti64v" intercept="true">
    <param name="id" type="GLuint"/> <param name="buffer" type="GLuint"/>
    <param name="pname" type="GLenum"/> <param name="offset" type="GLintptr"/>
  </function>
  <function name="GetQueryBufferObjectiv" intercept="true">
    <param name="id" type="GLuint"/> <param name="buffer" type="GLuint"/>
    <param name="pname" type="GLenum"/> <param name="offset" type="GLintptr"/>
  </function>
  <function name="GetQueryBufferObjectui64v" intercept="true">
    <param name="id" type="GLuint"/> <param name="buffer" type="GLuint"/>
    <param name="pname" type="GLenum"/> <param name="offset" type="GLintptr"/>
  </function>
  <function name="GetQueryBufferObjectuiv" intercept="true">
    <param name="id" type="GLuint"/> <param name="buffer" type="GLuint"/>
    <param name="pname" type="GLenum"/> <param name="offset" type="GLintptr"/>
  </function>
  <function name="GetTextureImage" rule="readback"
            size="transfer_level(ctx, BY_NAME, texture, 0, level, format, type)">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="bufSize" type="GLsizei"/> <param name="pixels" type="void *"/>
  </function>
  <function name="GetTextureSubImage" rule="readback"
            size="transfer_image(format, type, width, height, depth)">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="zoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="bufSize" type="GLsizei"/> <param name="pixels" type="void *"/>
  </function>
  <function name="GetnCompressedTexImage" rule="readback"
            size="transfer_compressed_level(ctx, BY_TARGET, 0, target, lod)">
    <param name="target" type="GLenum"/> <param name="lod" type="GLint"/>
    <param name="bufSize" type="GLsizei"/> <param name="pixels" type="void *"/>
  </function>
  <function name="GetnTexImage" rule="readback"
            size="transfer_level(ctx, BY_TARGET, 0, target, level, format, type)">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="bufSize" type="GLsizei"/> <param name="pixels" type="void *"/>
  </function>
  <function name="MapNamedBuffer" rule="map"
            size="mappings_whole_size(ctx, result, 0, buffer, access)">
    <param name="buffer" type="GLuint"/> <param name="access" type="GLenum"/>
    <return type="void *"/>
  </function>
  <function name="MapNamedBufferRange" rule="map-range"
            after="mappings_mapped(ctx, result, 0, buffer, length, access)">
    <param name="buffer" type="GLuint"/> <param name="offset" type="GLintptr"/>
    <param name="length" type="GLsizeiptr"/> <param name="access" type="GLbitfield"/>
    <return type="void *"/>
  </function>
  <function name="MemoryBarrierByRegion" rule="wait">
    <param name="barriers" type="GLbitfield"/>
  </function>
  <function name="NamedBufferData" rule="buffer-upload">
    <param name="buffer" type="GLuint"/> <param name="size" type="GLsizeiptr"/>
    <param name="data" type="const void *"/> <param name="usage" type="GLenum"/>
  </function>
  <function name="NamedBufferStorage" rule="buffer-upload">
    <param name="buffer" type="GLuint"/> <param name="size" type="GLsizeiptr"/>
    <param name="data" type="const void *"/> <param name="flags" type="GLbitfield"/>
  </function>
  <function name="NamedBufferSubData" rule="buffer-upload">
    <param name="buffer" type="GLuint"/> <param name="offset" type="GLintptr"/>
    <param name="size" type="GLsizeiptr"/> <param name="data" type="const void *"/>
  </function>
  <function name="NamedFramebufferRenderbuffer"
            after="targets_attach_named(ctx, framebuffer, attachment, renderbuffer, -1)">
    <param name="framebuffer" type="GLuint"/> <param name="attachment" type="GLenum"/>
    <param name="renderbuffertarget" type="GLenum"/> <param name="renderbuffer" type="GLuint"/>
  </function>
  <function name="NamedFramebufferTexture" rule="named-attach">
    <param name="framebuffer" type="GLuint"/> <param name="attachment" type="GLenum"/>
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
  </function>
  <function name="NamedFramebufferTextureLayer" rule="named-attach">
    <param name="framebuffer" type="GLuint"/> <param name="attachment" type="GLenum"/>
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="layer" type="GLint"/>
  </function>
  <function name="ReadnPixels" rule="read-pixels">
    <param name="x" type="GLint"/> <param name="y" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="bufSize" type="GLsizei"/> <param name="data" type="void *"/>
  </function>
  <function name="TextureStorage1D" rule="upload-work">
    <param name="texture" type="GLuint"/> <param name="levels" type="GLsizei"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
  </function>
  <function name="TextureStorage2D" rule="upload-work">
    <param name="texture" type="GLuint"/> <param name="levels" type="GLsizei"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/>
  </function>
  <function name="TextureStorage3D" rule="upload-work">
    <param name="texture" type="GLuint"/> <param name="levels" type="GLsizei"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
  </function>
  <function name="TextureSubImage1D" rule="texture-upload"
            size="transfer_unpacked(ctx, 0, pixels, transfer_image(format, type, width, 1, 1))">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="TextureSubImage2D" rule="texture-upload"
            size="transfer_unpacked(ctx, 0, pixels, transfer_image(format, type, width, height, 1))">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="TextureSubImage3D" rule="texture-upload"
            size="transfer_unpacked(ctx, 0, pixels, transfer_image(format, type, width, height, depth))">
    <param name="texture" type="GLuint"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="zoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="UnmapNamedBuffer" rule="upload-work" before="mappings_will_unmap(ctx, 0, buffer)">
    <param name="buffer" type="GLuint"/> <return type="GLboolean"/>
  </function>
</category>

<category name="4.6">
  <function name="MultiDrawArraysIndirectCount" rule="draw">
    <param name="mode" type="GLenum"/> <param name="indirect" type="const void *"/>
    <param name="drawcount" type="GLintptr"/> <param name="maxdrawcount" type="GLsizei"/>
    <param name="stride" type="GLsizei"/>
  </function>
  <function name="MultiDrawElementsIndirectCount" rule="draw">
    <param name="mode" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="indirect" type="const void *"/> <param name="drawcount" type="GLintptr"/>
    <param name="maxdrawcount" type="GLsizei"/> <param name="stride" type="GLsizei"/>
  </function>
  <function name="SpecializeShader" rule="compile">
    <param name="shader" type="GLuint"/> <param name="pEntryPoint" type="const GLchar *"/>
    <param name="numSpecializationConstants" type="GLuint"/>
    <param name="pConstantIndex" type="const GLuint *"/>
    <param name="pConstantValue" type="const GLuint *"/>
  </function>
</category>

<category name="GL_AMD_multi_draw_indirect">
  <function name="MultiDrawArraysIndirectAMD" alias="MultiDrawArraysIndirect"/>
  <function name="MultiDrawElementsIndirectAMD" alias="MultiDrawElementsIndirect"/>
</category>

<category name="GL_ANGLE_instanced_arrays">
  <function name="DrawArraysInstancedANGLE" alias="DrawArraysInstanced" es2="2.0" desktop="false"/>
  <function name="DrawElementsInstancedANGLE" alias="DrawElementsInstanced" es2="2.0"
            desktop="false"/>
</category>

<category name="GL_APPLE_element_array">
  <function name="DrawElementArrayAPPLE" rule="draw">
    <param name="mode" type="GLenum"/> <param name="first" type="GLint"/>
    <param name="count" type="GLsizei"/>
  </function>
  <function name="DrawRangeElementArrayAPPLE" rule="draw">
    <param name="mode" type="GLenum"/> <param name="start" type="GLuint"/>
    <param name="end" type="GLuint"/> <param name="first" type="GLint"/>
    <param name="count" type="GLsizei"/>
  </function>
  <function name="MultiDrawElementArrayAPPLE" rule="draw">
    <param name="mode" type="GLenum"/> <param name="first" type="const GLint *"/>
    <param name="count" type="const GLsizei *"/> <param name="primcount" type="GLsizei"/>
  </function>
  <function name="MultiDrawRangeElementArrayAPPLE" rule="draw">
    <param name="mode" type="GLenum"/> <param name="start" type="GLuint"/>
    <param name="end" type="GLuint"/> <param name="first" type="const GLint *"/>
    <param name="count" type="const GLsizei *"/> <param name="primcount" type="GLsizei"/>
  </function>
</category>

<category name="GL_APPLE_fence">
  <function name="FinishFenceAPPLE" rule="wait">
    <param name="fence" type="GLuint"/>
  </function>
  <function name="FinishObjectAPPLE" rule="wait">
    <param name="object" type="GLenum"/> <param name="name" type="GLint"/>
  </function>
</category>

<category name="GL_APPLE_flush_buffer_range">
  <function name="FlushMappedBufferRangeAPPLE" alias="FlushMappedBufferRange"/>
</category>

<category name="GL_APPLE_sync">
  <function name="FenceSyncAPPLE" alias="FenceSync" es2="2.0" desktop="false"/>
  <function name="ClientWaitSyncAPPLE" alias="ClientWaitSync" es2="2.0" desktop="false"/>
  <function name="GetInteger64vAPPLE" alias="GetInteger64v" es2="2.0" desktop="false"/>
</category>

<category name="GL_ARB_compute_variable_group_size">
  <function name="DispatchComputeGroupSizeARB" rule="compute">
    <param name="num_groups_x" type="GLuint"/> <param name="num_groups_y" type="GLuint"/>
    <param name="num_groups_z" type="GLuint"/> <param name="group_size_x" type="GLuint"/>
    <param name="group_size_y" type="GLuint"/> <param name="group_size_z" type="GLuint"/>
  </function>
</category>

<category name="GL_ARB_draw_instanced">
  <function name="DrawArraysInstancedARB" alias="DrawArraysInstanced"/>
  <function name="DrawElementsInstancedARB" alias="DrawElementsInstanced"/>
</category>

<category name="GL_ARB_fragment_program">
  <function name="BindProgramARB" rule="program-bind">
    <param name="target" type="GLenum"/> <param name="program" type="GLuint"/>
  </function>
  <function name="ProgramStringARB" rule="compile" unless="ctx->info.only_compiling"
            before="programs_loaded_assembly(ctx)">
    <param name="target" type="GLenum"/> <param name="format" type="GLenum"/>
    <param name="len" type="GLsizei"/> <param name="string" type="const void *"/>
  </function>
</category>

<category name="GL_ARB_geometry_shader4">
  <function name="FramebufferTextureARB" alias="FramebufferTexture"/>
  <function name="FramebufferTextureLayerARB" alias="FramebufferTextureLayer"/>
</category>

<category name="GL_ARB_gl_spirv">
  <function name="SpecializeShaderARB" alias="SpecializeShader"/>
</category>

<category name="GL_ARB_indirect_parameters">
  <function name="MultiDrawArraysIndirectCountARB" alias="MultiDrawArraysIndirectCount"/>
  <function name="MultiDrawElementsIndirectCountARB" alias="MultiDrawElementsIndirectCount"/>
</category>

<category name="GL_ARB_occlusion_query">
  <function name="BeginQueryARB" alias="BeginQuery"/>
  <function name="DeleteQueriesARB" alias="DeleteQueries"/>
  <function name="EndQueryARB" alias="EndQuery"/>
  <function name="GenQueriesARB" alias="GenQueries"/>
  <function name="GetQueryObjectivARB" alias="GetQueryObjectiv"/>
  <function name="GetQueryObjectuivARB" alias="GetQueryObjectuiv"/>
  <function name="GetQueryivARB" alias="GetQueryiv"/>
  <function name="IsQueryARB" alias="IsQuery"/>
</category>

<category name="GL_ARB_robustness">
  <function name="GetnCompressedTexImageARB" alias="GetnCompressedTexImage"/>
  <function name="GetnTexImageARB" alias="GetnTexImage"/>
  <function name="ReadnPixelsARB" alias="ReadnPixels"/>
</category>

<category name="GL_ARB_shader_objects">
  <function name="CompileShaderARB" alias="CompileShader"/>
  <function name="LinkProgramARB" alias="LinkProgram"/>
  <function name="UseProgramObjectARB" alias="UseProgram"/>
</category>

<category name="GL_ARB_shading_language_include">
  <function name="CompileShaderIncludeARB" rule="compile">
    <param name="shader" type="GLuint"/> <param name="count" type="GLsizei"/>
    <param name="path" type="const GLchar *const *"/> <param name="length" type="const GLint *"/>
  </function>
</category>

<category name="GL_ARB_texture_compression">
  <function name="CompressedTexImage1DARB" alias="CompressedTexImage1D"/>
  <function name="CompressedTexImage2DARB" alias="CompressedTexImage2D"/>
  <function name="CompressedTexImage3DARB" alias="CompressedTexImage3D"/>
  <function name="CompressedTexSubImage1DARB" alias="CompressedTexSubImage1D"/>
  <function name="CompressedTexSubImage2DARB" alias="CompressedTexSubImage2D"/>
  <function name="CompressedTexSubImage3DARB" alias="CompressedTexSubImage3D"/>
  <function name="GetCompressedTexImageARB" alias="GetCompressedTexImage"/>
</category>

<category name="GL_ARB_vertex_buffer_object">
  <function name="BufferDataARB" alias="BufferData"/>
  <function name="BufferSubDataARB" alias="BufferSubData"/>
  <function name="GetBufferSubDataARB" alias="GetBufferSubData"/>
  <function name="DeleteBuffersARB" alias="DeleteBuffers"/>
  <function name="MapBufferARB" alias="MapBuffer"/>
  <function name="UnmapBufferARB" alias="UnmapBuffer"/>
</category>

<category name="GL_ATI_element_array">
  <function name="DrawElementArrayATI" rule="draw">
    <param name="mode" type="GLenum"/> <param name="count" type="GLsizei"/>
  </function>
  <function name="DrawRangeElementArrayATI" rule="draw">
    <param name="mode" type="GLenum"/> <param name="start" type="GLuint"/>
    <param name="end" type="GLuint"/> <param name="count" type="GLsizei"/>
  </function>
</category>

<category name="GL_ATI_fragment_shader">
  <function name="BindFragmentShaderATI" rule="program-bind">
    <param name="id" type="GLuint"/>
  </function>
</category>

<category name="GL_ATI_map_object_buffer">
  <function name="MapObjectBufferATI" rule="upload-work">
    <param name="buffer" type="GLuint"/> <return type="void *"/>
  </function>
  <function name="UnmapObjectBufferATI" rule="upload-work">
    <param name="buffer" type="GLuint"/>
  </function>
</category>

<category name="GL_ATI_vertex_array_object">
  <function name="NewObjectBufferATI" rule="buffer-upload" size="transfer_given(pointer, size)">
    <param name="size" type="GLsizei"/> <param name="pointer" type="const void *"/>
    <param name="usage" type="GLenum"/> <return type="GLuint"/>
  </function>
  <function name="UpdateObjectBufferATI" rule="buffer-upload" size="transfer_given(pointer, size)">
    <param name="buffer" type="GLuint"/> <param name="offset" type="GLuint"/>
    <param name="size" type="GLsizei"/> <param name="pointer" type="const void *"/>
    <param name="preserve" type="GLenum"/>
  </function>
</category>

<category name="GL_EXT_base_instance">
  <function name="DrawArraysInstancedBaseInstanceEXT" alias="DrawArraysInstancedBaseInstance"
            es2="2.0" desktop="false"/>
  <function name="DrawElementsInstancedBaseInstanceEXT" alias="DrawElementsInstancedBaseInstance"
            es2="2.0" desktop="false"/>
  <function name="DrawElementsInstancedBaseVertexBaseInstanceEXT"
            alias="DrawElementsInstancedBaseVertexBaseInstance" es2="2.0" desktop="false"/>
</category>

<category name="GL_EXT_buffer_storage">
  <function name="BufferStorageEXT" alias="BufferStorage" es2="2.0" desktop="false"/>
</category>

<category name="GL_EXT_debug_label">
  <function name="GetObjectLabelEXT" intercept="true">
    <param name="type" type="GLenum"/> <param name="object" type="GLuint"/>
    <param name="bufSize" type="GLsizei"/> <param name="length" type="GLsizei *"/>
    <param name="label" type="GLchar *"/>
  </function>
  <function name="LabelObjectEXT" intercept="true"
            after="slow_calls_label(ctx, type, object, length ? length : -1, label)">
    <param name="type" type="GLenum"/> <param name="object" type="GLuint"/>
    <param name="length" type="GLsizei"/> <param name="label" type="const GLchar *"/>
  </function>
</category>

<category name="GL_EXT_debug_marker">
  <function name="PushGroupMarkerEXT" optional="true" after="frame_push_marker(ctx, length, marker)">
    <param name="length" type="GLsizei"/> <param name="marker" type="const GLchar *"/>
  </function>
  <function name="PopGroupMarkerEXT" optional="true" before="frame_pop_pass(ctx, PASS_MARKER)"/>
</category>

<category name="GL_EXT_direct_state_access">
  <function name="BindMultiTextureEXT" count="texture-binds" unless="ctx->info.only_compiling">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="texture" type="GLuint"/>
  </function>
  <function name="CompressedMultiTexImage1DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLenum"/>
    <param name="width" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedMultiTexImage2DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLenum"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="imageSize" type="GLsizei"/>
    <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedMultiTexImage3DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLenum"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedMultiTexSubImage1DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedMultiTexSubImage2DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="yoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedMultiTexSubImage3DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="yoffset" type="GLint"/> <param name="zoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedTextureImage1DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLenum"/>
    <param name="width" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedTextureImage2DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLenum"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="imageSize" type="GLsizei"/>
    <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedTextureImage3DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLenum"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedTextureSubImage1DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedTextureSubImage2DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="yoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="CompressedTextureSubImage3DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, bits, MAX2(imageSize, 0))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="yoffset" type="GLint"/> <param name="zoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="imageSize" type="GLsizei"/> <param name="bits" type="const void *"/>
  </function>
  <function name="FlushMappedNamedBufferRangeEXT" alias="FlushMappedNamedBufferRange"/>
  <function name="GetCompressedMultiTexImageEXT" rule="readback"
            size="transfer_compressed_level(ctx, BY_UNIT, texunit, target, lod)">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="lod" type="GLint"/> <param name="img" type="void *"/>
  </function>
  <function name="GetCompressedTextureImageEXT" rule="readback"
            size="transfer_compressed_level(ctx, BY_NAME_EXT, texture, target, lod)">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="lod" type="GLint"/> <param name="img" type="void *"/>
  </function>
  <function name="GetMultiTexImageEXT" rule="readback"
            size="transfer_level(ctx, BY_UNIT, texunit, target, level, format, type)">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="void *"/>
  </function>
  <function name="GetNamedBufferSubDataEXT" alias="GetNamedBufferSubData"/>
  <function name="GetTextureImageEXT" rule="readback"
            size="transfer_level(ctx, BY_NAME_EXT, texture, target, level, format, type)">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="void *"/>
  </function>
  <function name="MapNamedBufferEXT" alias="MapNamedBuffer"/>
  <function name="MapNamedBufferRangeEXT" alias="MapNamedBufferRange"/>
  <function name="MultiTexImage1DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, 1, 1))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="MultiTexImage2DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, 1))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="MultiTexImage3DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="MultiTexSubImage1DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, 1, 1))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="MultiTexSubImage2DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, 1))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="yoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="MultiTexSubImage3DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth))">
    <param name="texunit" type="GLenum"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="yoffset" type="GLint"/> <param name="zoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="NamedBufferDataEXT" alias="NamedBufferData"/>
  <function name="NamedBufferStorageEXT" alias="NamedBufferStorage"/>
  <function name="NamedBufferSubDataEXT" alias="NamedBufferSubData"/>
  <function name="NamedProgramStringEXT" rule="compile" unless="ctx->info.only_compiling">
    <param name="program" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="format" type="GLenum"/> <param name="len" type="GLsizei"/>
    <param name="string" type="const void *"/>
  </function>
  <function name="TextureImage1DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, 1, 1))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="TextureImage2DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, 1))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="TextureImage3DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="internalformat" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="TextureStorage1DEXT" rule="upload-work">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="levels" type="GLsizei"/> <param name="internalformat" type="GLenum"/>
    <param name="width" type="GLsizei"/>
  </function>
  <function name="TextureStorage2DEXT" rule="upload-work">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="levels" type="GLsizei"/> <param name="internalformat" type="GLenum"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
  </function>
  <function name="TextureStorage3DEXT" rule="upload-work">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="levels" type="GLsizei"/> <param name="internalformat" type="GLenum"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/>
  </function>
  <function name="TextureSubImage1DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, 1, 1))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="TextureSubImage2DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, 1))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="yoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="TextureSubImage3DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth))">
    <param name="texture" type="GLuint"/> <param name="target" type="GLenum"/>
    <param name="level" type="GLint"/> <param name="xoffset" type="GLint"/>
    <param name="yoffset" type="GLint"/> <param name="zoffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="UnmapNamedBufferEXT" alias="UnmapNamedBuffer"/>
</category>

<category name="GL_EXT_disjoint_timer_query">
  <function name="BeginQueryEXT" alias="BeginQuery" es2="2.0" desktop="false"/>
  <function name="DeleteQueriesEXT" alias="DeleteQueries" es2="2.0" desktop="false"/>
  <function name="EndQueryEXT" alias="EndQuery" es2="2.0" desktop="false"/>
  <function name="GenQueriesEXT" alias="GenQueries" es2="2.0" desktop="false"/>
  <function name="GetInteger64vEXT" alias="GetInteger64v" es2="2.0" desktop="false"/>
  <function name="GetQueryObjectivEXT" alias="GetQueryObjectiv" es2="2.0" desktop="false"/>
  <function name="GetQueryObjectuivEXT" alias="GetQueryObjectuiv" es2="2.0" desktop="false"/>
  <function name="GetQueryivEXT" alias="GetQueryiv" es2="2.0" desktop="false"/>
  <function name="IsQueryEXT" alias="IsQuery" es2="2.0" desktop="false"/>
  <function name="QueryCounterEXT" alias="QueryCounter" es2="2.0" desktop="false"/>
</category>

<category name="GL_EXT_draw_elements_base_vertex">
  <function name="DrawElementsBaseVertexEXT" alias="DrawElementsBaseVertex" es2="2.0"
            desktop="false"/>
  <function name="DrawElementsInstancedBaseVertexEXT" alias="DrawElementsInstancedBaseVertex"
            es2="2.0" desktop="false"/>
  <function name="DrawRangeElementsBaseVertexEXT" alias="DrawRangeElementsBaseVertex" es2="2.0"
            desktop="false"/>
  <function name="MultiDrawElementsBaseVertexEXT" alias="MultiDrawElementsBaseVertex" es2="2.0"
            desktop="false"/>
</category>

<category name="GL_EXT_draw_instanced">
  <function name="DrawArraysInstancedEXT" alias="DrawArraysInstanced"/>
  <function name="DrawElementsInstancedEXT" alias="DrawElementsInstanced"/>
</category>

<category name="GL_EXT_draw_range_elements">
  <function name="DrawRangeElementsEXT" alias="DrawRangeElements"/>
</category>

<category name="GL_EXT_draw_transform_feedback">
  <function name="DrawTransformFeedbackEXT" alias="DrawTransformFeedback" es2="2.0"
            desktop="false"/>
  <function name="DrawTransformFeedbackInstancedEXT" alias="DrawTransformFeedbackInstanced"
            es2="2.0" desktop="false"/>
</category>

<category name="GL_EXT_framebuffer_blit">
  <function name="BlitFramebufferEXT" alias="BlitFramebuffer"/>
</category>

<category name="GL_EXT_framebuffer_object">
  <function name="BindFramebufferEXT" alias="BindFramebuffer"/>
  <function name="DeleteFramebuffersEXT" alias="DeleteFramebuffers"/>
  <function name="FramebufferRenderbufferEXT" alias="FramebufferRenderbuffer"/>
  <function name="FramebufferTexture1DEXT" alias="FramebufferTexture1D"/>
  <function name="FramebufferTexture2DEXT" alias="FramebufferTexture2D"/>
  <function name="FramebufferTexture3DEXT" alias="FramebufferTexture3D"/>
  <function name="GenerateMipmapEXT" alias="GenerateMipmap"/>
</category>

<category name="GL_EXT_geometry_shader">
  <function name="FramebufferTextureEXT" alias="FramebufferTexture" es2="2.0" desktop="false"/>
</category>

<category name="GL_EXT_map_buffer_range">
  <function name="FlushMappedBufferRangeEXT" alias="FlushMappedBufferRange" es2="2.0"
            desktop="false"/>
  <function name="MapBufferRangeEXT" alias="MapBufferRange" es2="2.0" desktop="false"/>
</category>

<category name="GL_EXT_multi_draw_arrays">
  <function name="MultiDrawArraysEXT" alias="MultiDrawArrays"/>
  <function name="MultiDrawElementsEXT" alias="MultiDrawElements"/>
</category>

<category name="GL_EXT_multi_draw_indirect">
  <function name="MultiDrawArraysIndirectEXT" alias="MultiDrawArraysIndirect" es2="2.0"
            desktop="false"/>
  <function name="MultiDrawElementsIndirectEXT" alias="MultiDrawElementsIndirect" es2="2.0"
            desktop="false"/>
</category>

<category name="GL_EXT_robustness">
  <function name="ReadnPixelsEXT" alias="ReadnPixels" es2="2.0" desktop="false"/>
</category>

<category name="GL_EXT_separate_shader_objects">
  <function name="BindProgramPipelineEXT" alias="BindProgramPipeline" es2="2.0" desktop="false"/>
  <function name="CreateShaderProgramEXT" rule="link"
            before="layer_context_tally(ctx, TALLY_SHADER_COMPILES, 1)"
            after="programs_linked(ctx, result), program_names_from_strings(ctx, result, type, 1, &amp;string)">
    <param name="type" type="GLenum"/> <param name="string" type="const GLchar *"/>
    <return type="GLuint"/>
  </function>
  <function name="CreateShaderProgramvEXT" es2="2.0" desktop="false" rule="link"
            before="layer_context_tally(ctx, TALLY_SHADER_COMPILES, 1)"
            after="programs_linked(ctx, result), program_names_from_strings(ctx, result, type, count, strings)">
    <param name="type" type="GLenum"/> <param name="count" type="GLsizei"/>
    <param name="strings" type="const GLchar **"/> <return type="GLuint"/>
  </function>
  <function name="UseProgramStagesEXT" alias="UseProgramStages" es2="2.0" desktop="false"/>
  <function name="UseShaderProgramEXT" rule="program-bind" before="programs_use(ctx, program)">
    <param name="type" type="GLenum"/> <param name="program" type="GLuint"/>
  </function>
</category>

<category name="GL_EXT_shader_image_load_store">
  <function name="BindImageTextureEXT" count="texture-binds">
    <param name="index" type="GLuint"/> <param name="texture" type="GLuint"/>
    <param name="level" type="GLint"/> <param name="layered" type="GLboolean"/>
    <param name="layer" type="GLint"/> <param name="access" type="GLenum"/>
    <param name="format" type="GLint"/>
  </function>
  <function name="MemoryBarrierEXT" alias="MemoryBarrier"/>
</category>

<category name="GL_EXT_subtexture">
  <function name="TexSubImage1DEXT" alias="TexSubImage1D"/>
  <function name="TexSubImage2DEXT" alias="TexSubImage2D"/>
</category>

<category name="GL_EXT_texture3D">
  <function name="TexImage3DEXT" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="TexSubImage3DEXT" alias="TexSubImage3D"/>
</category>

<category name="GL_EXT_texture_array">
  <function name="FramebufferTextureLayerEXT" alias="FramebufferTextureLayer"/>
</category>

<category name="GL_EXT_texture_object">
  <function name="BindTextureEXT" alias="BindTexture"/>
</category>

<category name="GL_EXT_texture_storage">
  <function name="TexStorage1DEXT" alias="TexStorage1D"/>
  <function name="TexStorage2DEXT" alias="TexStorage2D"/>
  <function name="TexStorage3DEXT" alias="TexStorage3D"/>
</category>

<category name="GL_EXT_timer_query">
  <function name="GetQueryObjecti64vEXT" alias="GetQueryObjecti64v"/>
  <function name="GetQueryObjectui64vEXT" alias="GetQueryObjectui64v"/>
</category>

<category name="GL_EXT_vertex_array">
  <function name="DrawArraysEXT" alias="DrawArrays"/>
</category>

<category name="GL_EXT_vertex_shader">
  <function name="BindVertexShaderEXT" rule="program-bind">
    <param name="id" type="GLuint"/>
  </function>
</category>

<category name="GL_GREMEDY_frame_terminator">
  <function name="FrameTerminatorGREMEDY" optional="true"
            before="frame_will_end(ctx, FRAME_ON_TERMINATOR)"
            after="frame_has_ended(ctx, FRAME_ON_TERMINATOR)"/>
</category>

<category name="GL_IBM_multimode_draw_arrays">
  <function name="MultiModeDrawArraysIBM" rule="draw">
    <param name="mode" type="const GLenum *"/> <param name="first" type="const GLint *"/>
    <param name="count" type="const GLsizei *"/> <param name="primcount" type="GLsizei"/>
    <param name="modestride" type="GLint"/>
  </function>
  <function name="MultiModeDrawElementsIBM" rule="draw">
    <param name="mode" type="const GLenum *"/> <param name="count" type="const GLsizei *"/>
    <param name="type" type="GLenum"/> <param name="indices" type="const void *const *"/>
    <param name="primcount" type="GLsizei"/> <param name="modestride" type="GLint"/>
  </function>
</category>

<category name="GL_KHR_debug">
  <function name="PushDebugGroupKHR" alias="PushDebugGroup" es2="2.0" desktop="false"/>
  <function name="PopDebugGroupKHR" alias="PopDebugGroup" es2="2.0" desktop="false"/>
  <function name="GetObjectLabelKHR" alias="GetObjectLabel" es2="2.0" desktop="false"/>
  <function name="ObjectLabelKHR" alias="ObjectLabel" es2="2.0" desktop="false"/>
</category>

<category name="GL_KHR_robustness">
  <function name="ReadnPixelsKHR" alias="ReadnPixels" es2="2.0" desktop="false"/>
</category>

<category name="GL_NVX_conditional_render">
  <function name="BeginConditionalRenderNVX" intercept="true">
    <param name="id" type="GLuint"/>
  </function>
  <function name="EndConditionalRenderNVX" alias="EndConditionalRender"/>
</category>

<category name="GL_NVX_linked_gpu_multicast">
  <function name="LGPUNamedBufferSubDataNVX" rule="buffer-upload">
    <param name="gpuMask" type="GLbitfield"/> <param name="buffer" type="GLuint"/>
    <param name="offset" type="GLintptr"/> <param name="size" type="GLsizeiptr"/>
    <param name="data" type="const void *"/>
  </function>
</category>

<category name="GL_NV_bindless_multi_draw_indirect">
  <function name="MultiDrawArraysIndirectBindlessNV" rule="draw">
    <param name="mode" type="GLenum"/> <param name="indirect" type="const void *"/>
    <param name="drawCount" type="GLsizei"/> <param name="stride" type="GLsizei"/>
    <param name="vertexBufferCount" type="GLint"/>
  </function>
  <function name="MultiDrawElementsIndirectBindlessNV" rule="draw">
    <param name="mode" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="indirect" type="const void *"/> <param name="drawCount" type="GLsizei"/>
    <param name="stride" type="GLsizei"/> <param name="vertexBufferCount" type="GLint"/>
  </function>
</category>

<category name="GL_NV_bindless_multi_draw_indirect_count">
  <function name="MultiDrawArraysIndirectBindlessCountNV" rule="draw">
    <param name="mode" type="GLenum"/> <param name="indirect" type="const void *"/>
    <param name="drawCount" type="GLsizei"/> <param name="maxDrawCount" type="GLsizei"/>
    <param name="stride" type="GLsizei"/> <param name="vertexBufferCount" type="GLint"/>
  </function>
  <function name="MultiDrawElementsIndirectBindlessCountNV" rule="draw">
    <param name="mode" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="indirect" type="const void *"/> <param name="drawCount" type="GLsizei"/>
    <param name="maxDrawCount" type="GLsizei"/> <param name="stride" type="GLsizei"/>
    <param name="vertexBufferCount" type="GLint"/>
  </function>
</category>

<category name="GL_NV_command_list">
  <function name="CallCommandListNV" rule="draw">
    <param name="list" type="GLuint"/>
  </function>
  <function name="DrawCommandsAddressNV" rule="draw">
    <param name="primitiveMode" type="GLenum"/> <param name="indirects" type="const GLuint64 *"/>
    <param name="sizes" type="const GLsizei *"/> <param name="count" type="GLuint"/>
  </function>
  <function name="DrawCommandsNV" rule="draw">
    <param name="primitiveMode" type="GLenum"/> <param name="buffer" type="GLuint"/>
    <param name="indirects" type="const GLintptr *"/> <param name="sizes" type="const GLsizei *"/>
    <param name="count" type="GLuint"/>
  </function>
  <function name="DrawCommandsStatesAddressNV" rule="draw">
    <param name="indirects" type="const GLuint64 *"/> <param name="sizes" type="const GLsizei *"/>
    <param name="states" type="const GLuint *"/> <param name="fbos" type="const GLuint *"/>
    <param name="count" type="GLuint"/>
  </function>
  <function name="DrawCommandsStatesNV" rule="draw">
    <param name="buffer" type="GLuint"/> <param name="indirects" type="const GLintptr *"/>
    <param name="sizes" type="const GLsizei *"/> <param name="states" type="const GLuint *"/>
    <param name="fbos" type="const GLuint *"/> <param name="count" type="GLuint"/>
  </function>
</category>

<category name="GL_NV_conditional_render">
  <function name="BeginConditionalRenderNV" alias="BeginConditionalRender"/>
  <function name="EndConditionalRenderNV" alias="EndConditionalRender"/>
</category>

<category name="GL_NV_draw_instanced">
  <function name="DrawArraysInstancedNV" alias="DrawArraysInstanced" es2="2.0" desktop="false"/>
  <function name="DrawElementsInstancedNV" alias="DrawElementsInstanced" es2="2.0" desktop="false"/>
</category>

<category name="GL_NV_draw_texture">
  <function name="DrawTextureNV" rule="draw">
    <param name="texture" type="GLuint"/> <param name="sampler" type="GLuint"/>
    <param name="x0" type="GLfloat"/> <param name="y0" type="GLfloat"/>
    <param name="x1" type="GLfloat"/> <param name="y1" type="GLfloat"/>
    <param name="z" type="GLfloat"/> <param name="s0" type="GLfloat"/>
    <param name="t0" type="GLfloat"/> <param name="s1" type="GLfloat"/>
    <param name="t1" type="GLfloat"/>
  </function>
</category>

<category name="GL_NV_draw_vulkan_image">
  <function name="DrawVkImageNV" rule="draw">
    <param name="vkImage" type="GLuint64"/> <param name="sampler" type="GLuint"/>
    <param name="x0" type="GLfloat"/> <param name="y0" type="GLfloat"/>
    <param name="x1" type="GLfloat"/> <param name="y1" type="GLfloat"/>
    <param name="z" type="GLfloat"/> <param name="s0" type="GLfloat"/>
    <param name="t0" type="GLfloat"/> <param name="s1" type="GLfloat"/>
    <param name="t1" type="GLfloat"/>
  </function>
</category>

<category name="GL_NV_fence">
  <function name="FinishFenceNV" rule="wait">
    <param name="fence" type="GLuint"/>
  </function>
</category>

<category name="GL_NV_framebuffer_blit">
  <function name="BlitFramebufferNV" alias="BlitFramebuffer" es2="2.0" desktop="false"/>
</category>

<category name="GL_NV_gpu_multicast">
  <function name="MulticastBufferSubDataNV" rule="buffer-upload">
    <param name="gpuMask" type="GLbitfield"/> <param name="buffer" type="GLuint"/>
    <param name="offset" type="GLintptr"/> <param name="size" type="GLsizeiptr"/>
    <param name="data" type="const void *"/>
  </function>
</category>

<category name="GL_NV_mesh_shader">
  <function name="DrawMeshTasksIndirectNV" rule="draw">
    <param name="indirect" type="GLintptr"/>
  </function>
  <function name="DrawMeshTasksNV" rule="draw">
    <param name="first" type="GLuint"/> <param name="count" type="GLuint"/>
  </function>
  <function name="MultiDrawMeshTasksIndirectCountNV" rule="draw">
    <param name="indirect" type="GLintptr"/> <param name="drawcount" type="GLintptr"/>
    <param name="maxdrawcount" type="GLsizei"/> <param name="stride" type="GLsizei"/>
  </function>
  <function name="MultiDrawMeshTasksIndirectNV" rule="draw">
    <param name="indirect" type="GLintptr"/> <param name="drawcount" type="GLsizei"/>
    <param name="stride" type="GLsizei"/>
  </function>
</category>

<category name="GL_NV_occlusion_query">
  <function name="GetOcclusionQueryivNV" rule="wait">
    <param name="id" type="GLuint"/> <param name="pname" type="GLenum"/>
    <param name="params" type="GLint *"/>
  </function>
  <function name="GetOcclusionQueryuivNV" rule="wait">
    <param name="id" type="GLuint"/> <param name="pname" type="GLenum"/>
    <param name="params" type="GLuint *"/>
  </function>
</category>

<category name="GL_NV_transform_feedback2">
  <function name="DrawTransformFeedbackNV" alias="DrawTransformFeedback"/>
</category>

<category name="GL_NV_vertex_program">
  <function name="BindProgramNV" alias="BindProgramARB"/>
  <function name="LoadProgramNV" rule="compile" unless="ctx->info.only_compiling">
    <param name="target" type="GLenum"/> <param name="id" type="GLuint"/>
    <param name="len" type="GLsizei"/> <param name="program" type="const GLubyte *"/>
  </function>
</category>

<category name="GL_OES_draw_elements_base_vertex">
  <function name="DrawElementsBaseVertexOES" alias="DrawElementsBaseVertex" es2="2.0"
            desktop="false"/>
  <function name="DrawElementsInstancedBaseVertexOES" alias="DrawElementsInstancedBaseVertex"
            es2="2.0" desktop="false"/>
  <function name="DrawRangeElementsBaseVertexOES" alias="DrawRangeElementsBaseVertex" es2="2.0"
            desktop="false"/>
</category>

<category name="GL_OES_draw_texture">
  <function name="DrawTexfOES" es1="1.0" desktop="false" rule="draw">
    <param name="x" type="GLfloat"/> <param name="y" type="GLfloat"/>
    <param name="z" type="GLfloat"/> <param name="width" type="GLfloat"/>
    <param name="height" type="GLfloat"/>
  </function>
  <function name="DrawTexfvOES" es1="1.0" desktop="false" rule="draw">
    <param name="coords" type="const GLfloat *"/>
  </function>
  <function name="DrawTexiOES" es1="1.0" desktop="false" rule="draw">
    <param name="x" type="GLint"/> <param name="y" type="GLint"/> <param name="z" type="GLint"/>
    <param name="width" type="GLint"/> <param name="height" type="GLint"/>
  </function>
  <function name="DrawTexivOES" es1="1.0" desktop="false" rule="draw">
    <param name="coords" type="const GLint *"/>
  </function>
  <function name="DrawTexsOES" es1="1.0" desktop="false" rule="draw">
    <param name="x" type="GLshort"/> <param name="y" type="GLshort"/>
    <param name="z" type="GLshort"/> <param name="width" type="GLshort"/>
    <param name="height" type="GLshort"/>
  </function>
  <function name="DrawTexsvOES" es1="1.0" desktop="false" rule="draw">
    <param name="coords" type="const GLshort *"/>
  </function>
  <function name="DrawTexxOES" es1="1.0" desktop="false" rule="draw">
    <param name="x" type="GLfixed"/> <param name="y" type="GLfixed"/>
    <param name="z" type="GLfixed"/> <param name="width" type="GLfixed"/>
    <param name="height" type="GLfixed"/>
  </function>
  <function name="DrawTexxvOES" es1="1.0" desktop="false" rule="draw">
    <param name="coords" type="const GLfixed *"/>
  </function>
</category>

<category name="GL_OES_fixed_point">
  <function name="BitmapxOES" rule="draw">
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="xorig" type="GLfixed"/> <param name="yorig" type="GLfixed"/>
    <param name="xmove" type="GLfixed"/> <param name="ymove" type="GLfixed"/>
    <param name="bitmap" type="const GLubyte *"/>
  </function>
  <function name="RectxOES" rule="draw">
    <param name="x1" type="GLfixed"/> <param name="y1" type="GLfixed"/>
    <param name="x2" type="GLfixed"/> <param name="y2" type="GLfixed"/>
  </function>
  <function name="RectxvOES" rule="draw">
    <param name="v1" type="const GLfixed *"/> <param name="v2" type="const GLfixed *"/>
  </function>
</category>

<category name="GL_OES_framebuffer_object">
  <function name="BindFramebufferOES" alias="BindFramebuffer" es1="1.0" desktop="false"/>
</category>

<category name="GL_OES_geometry_shader">
  <function name="FramebufferTextureOES" alias="FramebufferTexture" es2="2.0" desktop="false"/>
</category>

<category name="GL_OES_get_program_binary">
  <function name="ProgramBinaryOES" es2="2.0" desktop="false" rule="link"
            after="programs_linked(ctx, program), program_names_from_binary(ctx, program, binary, length)">
    <param name="program" type="GLuint"/> <param name="binaryFormat" type="GLenum"/>
    <param name="binary" type="const void *"/> <param name="length" type="GLint"/>
  </function>
</category>

<category name="GL_OES_mapbuffer">
  <function name="MapBufferOES" alias="MapBuffer" es2="2.0" desktop="false"/>
  <function name="UnmapBufferOES" alias="UnmapBuffer" es2="2.0" desktop="false"/>
</category>

<category name="GL_OES_texture_3D">
  <function name="CompressedTexImage3DOES" alias="CompressedTexImage3D" es2="2.0" desktop="false"/>
  <function name="CompressedTexSubImage3DOES" alias="CompressedTexSubImage3D" es2="2.0"
            desktop="false"/>
  <function name="TexImage3DOES" es2="2.0" desktop="false" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="border" type="GLint"/> <param name="format" type="GLenum"/>
    <param name="type" type="GLenum"/> <param name="pixels" type="const void *"/>
  </function>
  <function name="TexSubImage3DOES" alias="TexSubImage3D" es2="2.0" desktop="false"/>
</category>

<category name="GL_QCOM_extended_get">
  <function name="ExtGetTexSubImageQCOM" es2="2.0" desktop="false" rule="readback"
            size="transfer_image(format, type, width, height, depth)">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="zoffset" type="GLint"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="texels" type="void *"/>
  </function>
</category>

<category name="GL_SGIS_texture4D">
  <function name="TexImage4DSGIS" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth) * MAX2(size4d, 0))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="internalformat" type="GLenum"/> <param name="width" type="GLsizei"/>
    <param name="height" type="GLsizei"/> <param name="depth" type="GLsizei"/>
    <param name="size4d" type="GLsizei"/> <param name="border" type="GLint"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
  <function name="TexSubImage4DSGIS" rule="texture-upload"
            size="transfer_unpacked(ctx, target, pixels, transfer_image(format, type, width, height, depth) * MAX2(size4d, 0))">
    <param name="target" type="GLenum"/> <param name="level" type="GLint"/>
    <param name="xoffset" type="GLint"/> <param name="yoffset" type="GLint"/>
    <param name="zoffset" type="GLint"/> <param name="woffset" type="GLint"/>
    <param name="width" type="GLsizei"/> <param name="height" type="GLsizei"/>
    <param name="depth" type="GLsizei"/> <param name="size4d" type="GLsizei"/>
    <param name="format" type="GLenum"/> <param name="type" type="GLenum"/>
    <param name="pixels" type="const void *"/>
  </function>
</category>

<category name="GL_SUN_mesh_array">
  <function name="DrawMeshArraysSUN" rule="draw">
    <param name="mode" type="GLenum"/> <param name="first" type="GLint"/>
    <param name="count" type="GLsizei"/> <param name="width" type="GLsizei"/>
  </function>
</category>

</OpenGLAPI>
