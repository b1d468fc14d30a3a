/* SPDX-License-Identifier: MIT */
#include "command/check/hardware/shaders.h"

#include "command/check/hardware/gl.h"
#include "command/check/hardware/workloads.h"

/* With no version, a shader suits both desktop GL and GLES 2. */
#define PORTABLE "#ifdef GL_ES\nprecision highp float;\n#endif\n"
#define WITH(extension) "#version 150\n#extension GL_ARB_" extension " : require\n"

static const char vertex[] = "attribute vec4 position; void main() { gl_Position = position; }";
static const char flat[] = PORTABLE "void main() { gl_FragColor = vec4(0.5); }";

_Static_assert(SHADER_STEPS == 32 && TEXTURE_SAMPLES == 4, "the loops below have these lengths");

/* clang-format off */
static const struct stage {
   GLenum type;
   const char *source;
} programs[PROGRAM_COUNT][5] = {
   [PROGRAM_FLAT] = {{GL_VERTEX_SHADER, vertex}, {GL_FRAGMENT_SHADER, flat}},
   [PROGRAM_ARITHMETIC] = {
      {GL_VERTEX_SHADER, vertex},
      {GL_FRAGMENT_SHADER, PORTABLE "void main() {"
                           "   vec4 x = gl_FragCoord.xyxy * vec4(1e-4, 2e-4, 3e-4, 4e-4);"
                           "   for (int i = 0; i < 32; i++) x = x * x.yzwx + 0.2;"
                           "   gl_FragColor = x; }"},
   },
   [PROGRAM_SCATTERED] = {
      {GL_VERTEX_SHADER, vertex},
      {GL_FRAGMENT_SHADER, PORTABLE "uniform sampler2D image; void main() {"
                           "   vec4 sum = vec4(0.0);"
                           "   vec2 at = gl_FragCoord.xy / 1024.0;"
                           "   for (int i = 0; i < 4; i++) {"
                           "      at = fract(at * mat2(761.31, 337.73, 541.17, 919.91));"
                           "      sum += texture2D(image, at); }"
                           "   gl_FragColor = sum / 4.0; }"},
   },
   [PROGRAM_GEOMETRY] = {
      {GL_VERTEX_SHADER, vertex},
      {GL_GEOMETRY_SHADER, "#version 150\nlayout(triangles) in;"
                           "layout(triangle_strip, max_vertices = 3) out; void main() {"
                           "   for (int i = 0; i < 3; i++) {"
                           "      gl_Position = gl_in[i].gl_Position; EmitVertex(); } }"},
      {GL_FRAGMENT_SHADER, flat},
   },
   [PROGRAM_TESSELLATION] = {
      {GL_VERTEX_SHADER, vertex},
      {GL_TESS_CONTROL_SHADER, WITH("tessellation_shader")
                           "layout(vertices = 3) out; void main() {"
                           "   gl_out[gl_InvocationID].gl_Position ="
                           "      gl_in[gl_InvocationID].gl_Position;"
                           "   gl_TessLevelOuter = float[](1.0, 1.0, 1.0, 1.0);"
                           "   gl_TessLevelInner = float[](1.0, 1.0); }"},
      {GL_TESS_EVALUATION_SHADER, WITH("tessellation_shader")
                           "layout(triangles) in; void main() {"
                           "   gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position,"
                           "                        gl_in[2].gl_Position) * gl_TessCoord; }"},
      {GL_FRAGMENT_SHADER, flat},
   },
   [PROGRAM_COMPUTE] = {
      {GL_COMPUTE_SHADER, WITH("compute_shader") "layout(local_size_x = 1) in; void main() {}"},
   },
};
/* clang-format on */

unsigned
program_build(enum program which)
{
   GLuint program = GL(CreateProgram)();
   GLint is_linked = GL_FALSE;

   for (const struct stage *stage = programs[which]; stage->source; stage++) {
      GLuint shader = GL(CreateShader)(stage->type);

      GL(ShaderSource)(shader, 1, &stage->source, NULL);
      GL(CompileShader)(shader);
      GL(AttachShader)(program, shader);
   }
   GL(BindAttribLocation)(program, 0, "position");
   GL(LinkProgram)(program);
   GL(GetProgramiv)(program, GL_LINK_STATUS, &is_linked);
   return GL(GetError)() == GL_NO_ERROR && is_linked ? program : 0;
}
