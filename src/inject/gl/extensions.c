/* SPDX-License-Identifier: MIT */
#include "inject/gl/extensions.h"

#include <stdio.h>

#include "inject/capture/session.h"
#include "util/text.h"

/* GLES 1 cannot have the extension. */
static bool
offers_extension(const struct layer_context *ctx)
{
   return ctx->frontend.catalog && !(ctx->info.es && ctx->info.version < 20);
}

static char *
join_indexed(struct layer_context *ctx)
{
   PFNGLGETSTRINGIPROC get_string = (PFNGLGETSTRINGIPROC)ctx->driver[HOOK_glGetStringi];
   char *text = NULL;
   size_t size;
   GLint count = 0;
   FILE *stream = open_memstream(&text, &size);

   if (!stream)
      return NULL;

   DRIVER_GL(ctx, glGetIntegerv)(GL_NUM_EXTENSIONS, &count);
   for (GLint i = 0; i < count; i++) {
      const GLubyte *name = get_string(GL_EXTENSIONS, i);

      if (name)
         fprintf(stream, "%s ", name);
   }
   ctx->extensions.num_indexed = count;

   bool failed = ferror(stream);
   if (fclose(stream) == 0 && !failed)
      return text;
   free(text);
   return NULL;
}

static void
add_if_lacking(struct layer_context *ctx, const char *name)
{
   if (!text_has_word(ctx->extensions.of_driver, name))
      ctx->extensions.added[ctx->extensions.num_added++] = name;
}

static bool
read_driver_list(struct layer_context *ctx)
{
   if (ctx->extensions.of_driver)
      return true;

   if (ctx->info.version >= 30) {
      ctx->extensions.of_driver = join_indexed(ctx);
   } else {
      const GLubyte *text = DRIVER_GL(ctx, glGetString)(GL_EXTENSIONS);

      ctx->extensions.of_driver = text ? strdup((const char *)text) : NULL;
   }
   if (!ctx->extensions.of_driver)
      return false;

   add_if_lacking(ctx, GLPERFMON_EXTENSION_NAME);

   /* Programs call the frame terminator only where it is listed. */
   if (session_request()->frame_on == FRAME_ON_TERMINATOR)
      add_if_lacking(ctx, "GL_GREMEDY_frame_terminator");
   return true;
}

bool
extensions_has(struct layer_context *ctx, const char *name)
{
   return read_driver_list(ctx) && text_has_word(ctx->extensions.of_driver, name);
}

const GLubyte *
extensions_append(struct layer_context *ctx, const GLubyte *of_driver)
{
   const char *text = (const char *)of_driver;
   char *joined;

   if (!text || !offers_extension(ctx))
      return of_driver;
   if (ctx->extensions.with_ours)
      return (const GLubyte *)ctx->extensions.with_ours;
   if (!read_driver_list(ctx) || !ctx->extensions.num_added)
      return of_driver;

   /* Parsers lean on the driver's habit of ending with a space, or of not doing so. */
   bool ends_with_space = !text[0] || text[strlen(text) - 1] == ' ';
   const char *const *added = ctx->extensions.added;
   if (asprintf(&joined, ends_with_space ? "%s%s%s%s " : "%s %s%s%s", text, added[0],
                added[1] ? " " : "", added[1] ? added[1] : "") < 0)
      return of_driver;

   ctx->extensions.with_ours = joined;
   return (const GLubyte *)joined;
}

bool
extensions_adds_index(struct layer_context *ctx)
{
   return offers_extension(ctx) && ctx->info.version >= 30 && !ctx->info.in_begin_end &&
          read_driver_list(ctx) && ctx->extensions.num_added;
}

bool
extensions_is_our_index(struct layer_context *ctx, GLuint index)
{
   return extensions_adds_index(ctx) &&
          index - ctx->extensions.num_indexed < ctx->extensions.num_added;
}

void
extensions_finish(struct layer_context *ctx)
{
   free(ctx->extensions.of_driver);
   free(ctx->extensions.with_ours);
}
