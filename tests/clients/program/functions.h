/* SPDX-License-Identifier: MIT */

/* The functions that the test programs call, as lists for X macros. */
#ifndef CLIENTS_FUNCTIONS_H
#define CLIENTS_FUNCTIONS_H

/* clang-format off */

/* libGL, libOpenGL and libGLESv2 all export these. */
#define CORE_FUNCTIONS(X) \
   X(gl, AttachShader) X(gl, BindAttribLocation) X(gl, BindBuffer) X(gl, BufferData) \
   X(gl, Clear) X(gl, CompileShader) X(gl, CreateProgram) X(gl, CreateShader) X(gl, DrawArrays) \
   X(gl, EnableVertexAttribArray) X(gl, GenBuffers) X(gl, GetError) X(gl, GetString) \
   X(gl, LinkProgram) X(gl, ShaderSource) X(gl, UseProgram) X(gl, VertexAttribPointer)

#define EXTENSION_FUNCTIONS(X) \
   X(gl, BeginPerfMonitorAMD) X(gl, DeletePerfMonitorsAMD) X(gl, EndPerfMonitorAMD) \
   X(gl, GenPerfMonitorsAMD) X(gl, GetPerfMonitorCounterDataAMD) \
   X(gl, GetPerfMonitorCounterStringAMD) X(gl, GetPerfMonitorCountersAMD) \
   X(gl, GetPerfMonitorGroupStringAMD) X(gl, GetPerfMonitorGroupsAMD) \
   X(gl, SelectPerfMonitorCountersAMD)

#define GLX_FUNCTIONS(X) \
   X(glX, ChooseVisual) X(glX, CreateContext) X(glX, DestroyContext) X(glX, MakeCurrent) \
   X(glX, SwapBuffers)

#define EGL_FUNCTIONS(X) \
   X(egl, BindAPI) X(egl, ChooseConfig) X(egl, CreateContext) X(egl, CreatePbufferSurface) \
   X(egl, GetPlatformDisplay) X(egl, Initialize) X(egl, MakeCurrent) X(egl, SwapBuffers) \
   X(egl, Terminate)

/* clang-format on */

#endif
