/* SPDX-License-Identifier: MIT */
#include "gl.h"

#include "setup.h"

struct gl_functions gl;

#define LOAD_FUNCTION(prefix, function) gl.function = loader_find(#prefix #function);

bool
gl_load(void)
{
   CORE_FUNCTIONS(LOAD_FUNCTION)
   if (!strstr((const char *)gl.GetString(GL_EXTENSIONS), "GL_AMD_performance_monitor"))
      return false;

   EXTENSION_FUNCTIONS(LOAD_FUNCTION)
   return true;
}

static void
attach_shader(GLuint program, GLenum type, const char *source)
{
   GLuint shader = gl.CreateShader(type);

   gl.ShaderSource(shader, 1, &source, NULL);
   gl.CompileShader(shader);
   gl.AttachShader(program, shader);
}

void
gl_prepare_triangle(void)
{
   static const GLfloat corners[] = {0, 0, 0.1f, 0, 0, 0.1f};
   GLuint program = gl.CreateProgram(), buffer;

   attach_shader(program, GL_VERTEX_SHADER,
                 "attribute vec4 corner; void main() { gl_Position = corner; }");
   attach_shader(program, GL_FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(1.0); }");
   gl.BindAttribLocation(program, 0, "corner");
   gl.LinkProgram(program);
   gl.UseProgram(program);

   gl.GenBuffers(1, &buffer);
   gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
   gl.BufferData(GL_ARRAY_BUFFER, sizeof(corners), corners, GL_STATIC_DRAW);
   gl.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
   gl.EnableVertexAttribArray(0);
}

/* Relies on ids being dense from 0, as ours and Mesa's are. */
bool
gl_find_counters(const char *name, struct selection *selection)
{
   GLint num_groups, num_counters, num_before = selection->count;
   char group_name[128], counter_name[128];

   gl.GetPerfMonitorGroupsAMD(&num_groups, 0, NULL);
   for (GLint group = 0; group < num_groups && selection->count == num_before; group++) {
      gl.GetPerfMonitorGroupStringAMD(group, sizeof(group_name), NULL, group_name);
      gl.GetPerfMonitorCountersAMD(group, &num_counters, NULL, 0, NULL);

      for (GLint counter = 0; counter < num_counters; counter++) {
         gl.GetPerfMonitorCounterStringAMD(group, counter, sizeof(counter_name), NULL,
                                           counter_name);
         if (strcmp(name, counter_name) != 0 && strcmp(name, group_name) != 0)
            continue;

         REQUIRE(!selection->count || selection->group == (GLuint)group);
         REQUIRE(selection->count < MAX_SELECTED);
         selection->group = group;
         selection->counters[selection->count++] = counter;
      }
   }
   return selection->count > num_before;
}

GLuint
gl_create_monitor(struct selection *selection)
{
   GLuint monitor;

   gl.GenPerfMonitorsAMD(1, &monitor);
   if (selection->count)
      gl.SelectPerfMonitorCountersAMD(monitor, GL_TRUE, selection->group, selection->count,
                                      selection->counters);
   return monitor;
}
