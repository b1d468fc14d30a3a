<%namespace name="common" file="common.mako"/>\
${common.banner()}
#define GL_GLEXT_PROTOTYPES
% if header == "gl":
#include <GL/gl.h>
#include <GL/glext.h>
% elif header == "gles1":
#include <GLES/gl.h>
#include <GLES/glext.h>
% else:
#include <GLES3/gl32.h>
#include <GLES2/gl2ext.h>
% endif

${common.check_prototypes([function for function in api.functions if function.header == header])}\
