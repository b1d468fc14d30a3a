/* SPDX-License-Identifier: MIT */
#include "inject/gl/targets.h"

#include <stdio.h>

#include "inject/gl/errors.h"
#include "inject/gl/extensions.h"
#include "inject/gl/objects.h"

#define MAX_COLOR_ATTACHMENTS 8

struct target {
   struct layer_context *ctx;
   PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC get;
   GLuint which; /* the framebuffer's name for the one function, and its target for the other */
   bool has_direct_access;
};

void
targets_attach(struct layer_context *ctx, GLenum target, GLenum attachment, GLuint object,
               GLint level)
{
   if (target == GL_READ_FRAMEBUFFER)
      return;

   uint32_t earlier = ctx->target.has_been_used ? 0 : ctx->target.attachments;
   ctx->target.attachments =
      ((earlier * 31 + attachment) * 0x9e3779b1u + object) * 0x9e3779b1u + (uint32_t)level;
   ctx->target.has_been_used = false;
   if (ctx->commands.watch.wants_targets)
      command_watch_next(&ctx->commands.watch);
}

void
targets_attach_named(struct layer_context *ctx, GLuint framebuffer, GLenum attachment,
                     GLuint object, GLint level)
{
   if (framebuffer == ctx->target.framebuffer)
      targets_attach(ctx, GL_DRAW_FRAMEBUFFER, attachment, object, level);
}

void
targets_delete(struct layer_context *ctx, GLsizei count, const GLuint *framebuffers)
{
   for (GLsizei i = 0; framebuffers && i < count; i++) {
      if (framebuffers[i] == ctx->target.framebuffer)
         targets_bind(ctx, GL_DRAW_FRAMEBUFFER, 0);
   }
}

static GLint
get_integer(const struct layer_context *ctx, GLenum name, GLint fallback)
{
   DRIVER_GL(ctx, glGetIntegerv)(name, &fallback);
   return fallback;
}

static GLint
ask(const struct target *target, GLenum attachment, GLenum name)
{
   GLint value = 0;

   target->get(target->which, attachment, name, &value);
   return value;
}

static void
measure_renderbuffer(struct layer_context *ctx, GLuint name, GLint size[2])
{
   PFNGLBINDRENDERBUFFERPROC bind =
      DRIVER_PROC(ctx, PFNGLBINDRENDERBUFFERPROC, "glBindRenderbuffer");
   PFNGLGETRENDERBUFFERPARAMETERIVPROC get =
      DRIVER_PROC(ctx, PFNGLGETRENDERBUFFERPARAMETERIVPROC, "glGetRenderbufferParameteriv");
   GLint bound = get_integer(ctx, GL_RENDERBUFFER_BINDING, 0);

   bind(GL_RENDERBUFFER, name);
   get(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &size[0]);
   get(GL_RENDERBUFFER, GL_RENDERBUFFER_HEIGHT, &size[1]);
   bind(GL_RENDERBUFFER, bound);
}

/* GL does not say what kind a texture is, so each kind is tried. */
static void
measure_by_binding(struct layer_context *ctx, GLuint name, GLint level, GLint size[2])
{
   static const struct {
      GLenum target, binding, image;
   } kinds[] = {
      {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, GL_TEXTURE_2D},
      {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_2D_ARRAY},
      {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, GL_TEXTURE_CUBE_MAP_POSITIVE_X},
      {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE},
   };
   __auto_type get =
      DRIVER_PROC(ctx, __typeof__(&glGetTexLevelParameteriv), "glGetTexLevelParameteriv");

   for (size_t i = 0; get && i < ARRAY_SIZE(kinds) && !size[0]; i++) {
      GLint bound = get_integer(ctx, kinds[i].binding, 0);

      DRIVER_GL(ctx, glBindTexture)(kinds[i].target, name);
      if (get_integer(ctx, kinds[i].binding, 0) != (GLint)name)
         continue;
      get(kinds[i].image, level, GL_TEXTURE_WIDTH, &size[0]);
      get(kinds[i].image, level, GL_TEXTURE_HEIGHT, &size[1]);
      DRIVER_GL(ctx, glBindTexture)(kinds[i].target, bound);
   }
}

static bool
is_named(const struct layer_context *ctx, const char *function, GLuint name)
{
   PFNGLISRENDERBUFFERPROC exists = DRIVER_PROC(ctx, PFNGLISRENDERBUFFERPROC, function);

   return exists && exists(name);
}

/* An attached image may have been deleted, and binding its name would then make a new one. */
static void
describe_image(const struct target *target, GLenum attachment, GLint size[2], pass_name label)
{
   struct layer_context *ctx = target->ctx;
   GLuint name = ask(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);

   if (ask(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_RENDERBUFFER) {
      if (is_named(ctx, "glIsRenderbuffer", name)) {
         objects_read_label(ctx, GL_RENDERBUFFER, GL_RENDERBUFFER, name, label, sizeof(pass_name));
         measure_renderbuffer(ctx, name, size);
      }
      return;
   }
   if (!is_named(ctx, "glIsTexture", name))
      return;

   GLint level = ask(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
   objects_read_label(ctx, GL_TEXTURE, GL_TEXTURE, name, label, sizeof(pass_name));
   if (target->has_direct_access) {
      __auto_type get =
         DRIVER_PROC(ctx, PFNGLGETTEXTURELEVELPARAMETERIVPROC, "glGetTextureLevelParameteriv");

      get(name, level, GL_TEXTURE_WIDTH, &size[0]);
      get(name, level, GL_TEXTURE_HEIGHT, &size[1]);
   } else if (!ctx->no_error && (!ctx->info.es || ctx->info.version >= 31)) {
      measure_by_binding(ctx, name, level, size);
   }
}

/* Writes " RGBA8", " R11G11B10F" or " D24", and returns where that ends. */
static char *
append_format(const struct target *target, GLenum attachment, char *out)
{
   const char *letters = attachment == GL_DEPTH_ATTACHMENT     ? "D"
                         : attachment == GL_STENCIL_ATTACHMENT ? "S"
                                                               : "RGBA";
   GLenum first = *letters == 'D'   ? GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE
                  : *letters == 'S' ? GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE
                                    : GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE;
   uint8_t bits[4];
   unsigned count = 0;
   bool is_even = true;

   for (; letters[count] && (bits[count] = ask(target, attachment, first + count)); count++)
      is_even &= bits[count] == bits[0];
   if (!count)
      return out;

   *out++ = ' ';
   for (unsigned i = 0; i < count; i++) {
      *out++ = letters[i];
      if (!is_even || i == count - 1)
         out += snprintf(out, sizeof("255"), "%u", bits[i]);
   }

   GLint type =
      *letters == 'S' ? 0 : ask(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
   return stpcpy(out, type == GL_FLOAT          ? "F"
                      : type == GL_INT          ? "I"
                      : type == GL_UNSIGNED_INT ? "UI"
                                                : "");
}

static void
describe(const struct target *target, GLuint framebuffer, pass_name name)
{
   int num_colors =
      MIN2(get_integer(target->ctx, GL_MAX_COLOR_ATTACHMENTS, 1), MAX_COLOR_ATTACHMENTS);
   char formats[(MAX_COLOR_ATTACHMENTS + 2) * sizeof(" R255G255B255A255UI")] = "", *end = formats;
   char extent[32] = "";
   GLint size[2] = {0};
   bool has_image = false;

   for (int i = 0; i < num_colors + 2 && !name[0]; i++) {
      GLenum attachment = i < num_colors    ? GL_COLOR_ATTACHMENT0 + i
                          : i == num_colors ? GL_DEPTH_ATTACHMENT
                                            : GL_STENCIL_ATTACHMENT;

      if (!ask(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE))
         continue;
      if (!has_image)
         describe_image(target, attachment, size, name);
      has_image = true;
      end = append_format(target, attachment, end);
   }

   if (size[0])
      snprintf(extent, sizeof(extent), " %dx%d", size[0], size[1]);
   if (!name[0])
      snprintf(name, sizeof(pass_name), "framebuffer %u%s%s", framebuffer, extent, formats);
}

void
targets_name(struct layer_context *ctx, GLuint framebuffer, pass_name name)
{
   struct target target = {ctx,
                           .has_direct_access = extensions_has(ctx, "GL_ARB_direct_state_access")};

   name[0] = '\0';
   if (framebuffer) {
      errors_trap(ctx);

      /* The program's last bind may have failed. */
      if (framebuffer == ctx->target.framebuffer)
         framebuffer = get_integer(ctx, GL_DRAW_FRAMEBUFFER_BINDING, 0);
      target.which = target.has_direct_access ? framebuffer : GL_FRAMEBUFFER;
      target.get =
         DRIVER_PROC(ctx, PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC,
                     target.has_direct_access ? "glGetNamedFramebufferAttachmentParameteriv"
                                              : "glGetFramebufferAttachmentParameteriv");
      if (framebuffer)
         objects_read_label(ctx, GL_FRAMEBUFFER, GL_FRAMEBUFFER, framebuffer, name,
                            sizeof(pass_name));
      if (framebuffer && target.get)
         describe(&target, framebuffer, name);
      errors_untrap(ctx);
   }
   if (!name[0])
      stpcpy(name, "window");
}
