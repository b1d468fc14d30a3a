<?xml version="1.0"?>
<!-- SPDX-License-Identifier: MIT -->
<OpenGLAPI>
<category name="GL_TOY_meter">
  <enum name="METER_TOY" value="0x1234"/>
  <function name="ResetMeterTOY"/>
  <function name="GetMeterTOY">
    <param name="meter" type="GLuint"/> <param name="label" type="const GLchar *"/>
    <return type="GLint"/>
  </function>
</category>
</OpenGLAPI>
