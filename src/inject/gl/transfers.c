/* SPDX-License-Identifier: MIT */
#include "inject/gl/transfers.h"

#include "inject/gl/errors.h"
#include "inject/gl/extensions.h"

/* Only the GLES headers have this one. */
#define HALF_FLOAT_OES 0x8D61

static unsigned
components_of(GLenum format)
{
   switch (format) {
   case GL_RED:
   case GL_GREEN:
   case GL_BLUE:
   case GL_ALPHA:
   case GL_LUMINANCE:
   case GL_RED_INTEGER:
   case GL_GREEN_INTEGER:
   case GL_BLUE_INTEGER:
   case GL_ALPHA_INTEGER:
   case GL_LUMINANCE_INTEGER_EXT:
   case GL_COLOR_INDEX:
   case GL_STENCIL_INDEX:
   case GL_DEPTH_COMPONENT:
      return 1;
   case GL_RG:
   case GL_RG_INTEGER:
   case GL_LUMINANCE_ALPHA:
   case GL_LUMINANCE_ALPHA_INTEGER_EXT:
      return 2;
   case GL_RGB:
   case GL_BGR:
   case GL_RGB_INTEGER:
   case GL_BGR_INTEGER:
   case GL_SRGB:
      return 3;
   case GL_RGBA:
   case GL_BGRA:
   case GL_RGBA_INTEGER:
   case GL_BGRA_INTEGER:
   case GL_ABGR_EXT:
   case GL_SRGB_ALPHA:
      return 4;
   default:
      return 0;
   }
}

static unsigned
bits_per_pixel(GLenum format, GLenum type)
{
   switch (type) {
   case GL_BITMAP:
      return 1;
   case GL_BYTE:
   case GL_UNSIGNED_BYTE:
      return 8 * components_of(format);
   case GL_SHORT:
   case GL_UNSIGNED_SHORT:
   case GL_HALF_FLOAT:
   case HALF_FLOAT_OES:
      return 16 * components_of(format);
   case GL_INT:
   case GL_UNSIGNED_INT:
   case GL_FLOAT:
      return 32 * components_of(format);
   case GL_UNSIGNED_BYTE_3_3_2:
   case GL_UNSIGNED_BYTE_2_3_3_REV:
      return 8;
   case GL_UNSIGNED_SHORT_5_6_5:
   case GL_UNSIGNED_SHORT_5_6_5_REV:
   case GL_UNSIGNED_SHORT_4_4_4_4:
   case GL_UNSIGNED_SHORT_4_4_4_4_REV:
   case GL_UNSIGNED_SHORT_5_5_5_1:
   case GL_UNSIGNED_SHORT_1_5_5_5_REV:
   case GL_UNSIGNED_SHORT_8_8_MESA:
   case GL_UNSIGNED_SHORT_8_8_REV_MESA:
      return 16;
   case GL_UNSIGNED_INT_8_8_8_8:
   case GL_UNSIGNED_INT_8_8_8_8_REV:
   case GL_UNSIGNED_INT_10_10_10_2:
   case GL_UNSIGNED_INT_2_10_10_10_REV:
   case GL_UNSIGNED_INT_24_8:
   case GL_UNSIGNED_INT_10F_11F_11F_REV:
   case GL_UNSIGNED_INT_5_9_9_9_REV:
      return 32;
   case GL_FLOAT_32_UNSIGNED_INT_24_8_REV:
      return 64;
   default:
      return 0;
   }
}

uint64_t
transfer_image(GLenum format, GLenum type, GLsizei width, GLsizei height, GLsizei depth)
{
   if (width < 0 || height < 0 || depth < 0)
      return 0;
   return ((uint64_t)width * bits_per_pixel(format, type) + 7) / 8 * height * depth;
}

static bool
is_proxy(GLenum target)
{
   return target == GL_PROXY_TEXTURE_1D || target == GL_PROXY_TEXTURE_2D ||
          target == GL_PROXY_TEXTURE_3D || target == GL_PROXY_TEXTURE_1D_ARRAY ||
          target == GL_PROXY_TEXTURE_2D_ARRAY || target == GL_PROXY_TEXTURE_RECTANGLE ||
          target == GL_PROXY_TEXTURE_CUBE_MAP || target == GL_PROXY_TEXTURE_CUBE_MAP_ARRAY;
}

static bool
has_unpack_buffer(struct layer_context *ctx)
{
   GLint buffer = 0;

   if (ctx->info.version >= (ctx->info.es ? 30 : 21) ||
       extensions_has(ctx,
                      ctx->info.es ? "GL_NV_pixel_buffer_object" : "GL_ARB_pixel_buffer_object"))
      DRIVER_GL(ctx, glGetIntegerv)(GL_PIXEL_UNPACK_BUFFER_BINDING, &buffer);
   return buffer != 0;
}

uint64_t
transfer_unpacked(struct layer_context *ctx, GLenum target, const void *pixels, uint64_t size)
{
   /* With a pixel buffer, NULL is the offset 0. */
   return !is_proxy(target) && (pixels || has_unpack_buffer(ctx)) ? size : 0;
}

struct level {
   struct layer_context *ctx;
   enum texture_naming naming;
   GLuint texture;
   GLenum target;
   GLint number;
};

/* The program's arguments may be bad, so callers trap errors. */
static GLint
level_parameter(const struct level *level, GLenum name)
{
   struct layer_context *ctx = level->ctx;
   GLint value = 0;

   if (level->naming == BY_TARGET) {
      DRIVER_PROC(ctx, __typeof__(&glGetTexLevelParameteriv), "glGetTexLevelParameteriv")
      (level->target, level->number, name, &value);
   } else if (level->naming == BY_NAME) {
      DRIVER_PROC(ctx, PFNGLGETTEXTURELEVELPARAMETERIVPROC, "glGetTextureLevelParameteriv")
      (level->texture, level->number, name, &value);
   } else {
      const char *getter = level->naming == BY_UNIT ? "glGetMultiTexLevelParameterivEXT"
                                                    : "glGetTextureLevelParameterivEXT";

      DRIVER_PROC(ctx, PFNGLGETTEXTURELEVELPARAMETERIVEXTPROC, getter)
      (level->texture, level->target, level->number, name, &value);
   }
   return value;
}

/* A cube map that is read by name gives all its faces. Mesa will not tell a compatibility context a
 * texture's target, so we ask whether an empty box on the sixth face can be read. */
static uint64_t
faces_of(const struct level *level, GLenum format, GLenum type)
{
   struct layer_context *ctx = level->ctx;

   if (level->naming != BY_NAME)
      return level->target == GL_TEXTURE_CUBE_MAP ? 6 : 1;

   PFNGLGETTEXTURESUBIMAGEPROC read =
      DRIVER_PROC(ctx, PFNGLGETTEXTURESUBIMAGEPROC, "glGetTextureSubImage");
   errors_trap(ctx);
   bool is_flat = level_parameter(level, GL_TEXTURE_DEPTH) == 1;
   read(level->texture, level->number, 0, 0, 5, 0, 0, 1, format, type, 0, NULL);
   return !errors_untrap(ctx) && is_flat ? 6 : 1;
}

uint64_t
transfer_level(struct layer_context *ctx, enum texture_naming naming, GLuint texture, GLenum target,
               GLint number, GLenum format, GLenum type)
{
   const struct level level = {ctx, naming, texture, target, number};

   errors_trap(ctx);
   uint64_t size = transfer_image(format, type, level_parameter(&level, GL_TEXTURE_WIDTH),
                                  level_parameter(&level, GL_TEXTURE_HEIGHT),
                                  level_parameter(&level, GL_TEXTURE_DEPTH));
   return errors_untrap(ctx) ? 0 : size * faces_of(&level, format, type);
}

uint64_t
transfer_compressed_level(struct layer_context *ctx, enum texture_naming naming, GLuint texture,
                          GLenum target, GLint number)
{
   const struct level level = {ctx, naming, texture, target, number};

   errors_trap(ctx);
   uint64_t size = level_parameter(&level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE);
   return errors_untrap(ctx) ? 0 : size * faces_of(&level, GL_RGBA, GL_UNSIGNED_BYTE);
}

/* Mesa misreports the size of a block, so this takes the box's share of its level: exact where the
 * level is a whole number of blocks. */
uint64_t
transfer_compressed_part(struct layer_context *ctx, GLuint texture, GLint number, GLsizei width,
                         GLsizei height, GLsizei depth)
{
   const struct level level = {ctx, BY_NAME, texture, 0, number};

   errors_trap(ctx);
   double size = level_parameter(&level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE);
   double texels = (double)level_parameter(&level, GL_TEXTURE_WIDTH) *
                   level_parameter(&level, GL_TEXTURE_HEIGHT) *
                   level_parameter(&level, GL_TEXTURE_DEPTH);
   double part = (double)width * height * depth;

   if (errors_untrap(ctx) || width < 0 || height < 0 || depth < 0 || texels == 0 ||
       part > 6 * texels)
      return 0;
   return (uint64_t)(size * part / texels);
}
