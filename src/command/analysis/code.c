/* SPDX-License-Identifier: MIT */
#include "command/analysis/code.h"

#include <fnmatch.h>

#include "command/support/fail.h"
#include "util/hash.h"

struct code_module {
   const char *path;
   enum owner owner;
};

struct code_site {
   uint32_t first_location, num_locations;
};

struct code_stack {
   uint32_t site, caller; /* ids */
   bool is_guess;
};

struct known_text {
   UT_hash_handle hh;
   char text[];
};

struct known_function {
   struct function function; /* its name and module are the key */
   UT_hash_handle hh;
};

static bool
matches_any(const char *const *patterns, const char *text)
{
   while (*patterns && fnmatch(*patterns, text, 0) != 0)
      patterns++;
   return *patterns;
}

static enum owner
owner_of_module(const char *path)
{
   static const char *const drivers[] = {
      "*_dri.so", "libgallium*", "libglapi.*",      "libGLX*",     "libEGL*",     "libGL.*",
      "libGLES*", "libOpenGL.*", "libGLdispatch.*", "libnvidia-*", "libvulkan_*", NULL};
   static const char *const runtimes[] = {"libc.so.*",  "libm.so.*",   "ld-linux*",
                                          "[[]vdso]",   "libstdc++.*", "libc++*",
                                          "libgcc_s.*", "libasan.*",   NULL};
   static const char *const system_libraries[] = {"/usr/lib*.so*", "/lib*.so*", NULL};
   const char *name = basename(path);

   return fnmatch("libglperfmon-*", name, 0) == 0 ? OWNER_GLPERFMON
          : matches_any(drivers, name)            ? OWNER_DRIVER
          : matches_any(runtimes, name)           ? OWNER_RUNTIME
          : matches_any(system_libraries, path)   ? OWNER_SYSTEM
                                                  : OWNER_USER;
}

/* Equal texts get one address. */
static const char *
keep_text(struct code *code, sqlite3_stmt *query, int column)
{
   const char *text = reader_text(query, column);
   size_t length = strlen(text);
   struct known_text *known;

   if (!length)
      return NULL;

   HASH_FIND(hh, code->texts, text, length, known);
   if (!known) {
      known = must_allocate(malloc(sizeof(*known) + length + 1));
      memcpy(known->text, text, length + 1);
      HASH_ADD_KEYPTR(hh, code->texts, known->text, length, known);
      must_succeed(hash_added(known));
   }
   return known->text;
}

static const struct function *
find_function(struct code *code, const struct code_module *module, const char *name,
              const char *file)
{
   static const char *const runtime_headers[] = {"*/include/c++/*", "/usr/include/*bits/*",
                                                 "/usr/lib/gcc/*", NULL};
   const char *key[2];
   struct known_function *known;

   memset(key, 0, sizeof(key));
   key[0] = name;
   key[1] = module->path;
   HASH_FIND(hh, code->functions, key, sizeof(key), known);
   if (!known) {
      bool is_runtime = module->owner > OWNER_RUNTIME && file && matches_any(runtime_headers, file);

      known = must_allocate(malloc(sizeof(*known)));
      known->function = (struct function){
         name, module->path, is_runtime ? OWNER_RUNTIME : module->owner, code->num_functions++};
      HASH_ADD(hh, code->functions, function, sizeof(key), known);
      must_succeed(hash_added(known));
   }
   return &known->function;
}

/* Ids count up from 1, and so are indices. */
static void
check_row(const struct reader *reader, bool is_sound)
{
   if (!is_sound)
      fail("%s is damaged: its stacks lack rows that they refer to", reader->path);
}

static void
read_modules(struct code *code, const struct reader *reader)
{
   sqlite3_stmt *query = reader_query(reader, "SELECT id, path FROM modules ORDER BY id");

   must_succeed(array_push(&code->modules, (struct code_module){NULL, OWNER_SYSTEM}));
   while (reader_next(reader, query)) {
      check_row(reader, sqlite3_column_int64(query, 0) == code->modules.count);
      must_succeed(
         array_push(&code->modules, (struct code_module){keep_text(code, query, 1),
                                                         owner_of_module(reader_text(query, 1))}));
   }
}

static void
read_sites(struct code *code, const struct reader *reader)
{
   sqlite3_stmt *query =
      reader_query(reader, "SELECT id, module, address, function, file, line FROM sites"
                           " LEFT JOIN site_lines ON site = id ORDER BY id, depth");

   while (reader_next(reader, query)) {
      uint64_t id = sqlite3_column_int64(query, 0), module = sqlite3_column_int64(query, 1);

      if (id == code->sites.count + 1)
         must_succeed(array_push(&code->sites, (struct code_site){code->locations.count}));
      check_row(reader, id && id == code->sites.count && module < code->modules.count);

      const char *file = keep_text(code, query, 4);
      struct location location = {
         find_function(code, &code->modules.items[module], keep_text(code, query, 3), file),
         file,
         sqlite3_column_int(query, 5),
         sqlite3_column_int64(query, 2),
      };
      must_succeed(array_push(&code->locations, location));
      code->sites.items[id - 1].num_locations++;
   }
}

static void
read_stacks(struct code *code, const struct reader *reader)
{
   sqlite3_stmt *query =
      reader_query(reader, "SELECT id, site, caller, is_guess FROM stacks ORDER BY id");

   while (reader_next(reader, query)) {
      uint64_t id = sqlite3_column_int64(query, 0), site = sqlite3_column_int64(query, 1);
      uint64_t caller = sqlite3_column_int64(query, 2);

      check_row(reader,
                id == code->stacks.count + 1 && site - 1 < code->sites.count && caller < id);
      must_succeed(array_push(&code->stacks,
                              (struct code_stack){site, caller, sqlite3_column_int(query, 3)}));
   }
}

void
code_init(struct code *code, const struct reader *reader)
{
   *code = (struct code){0};
   read_modules(code, reader);
   read_sites(code, reader);
   read_stacks(code, reader);
}

void
code_finish(struct code *code)
{
   hash_destroy(code->functions, free);
   hash_destroy(code->texts, free);
   free(code->modules.items);
   free(code->sites.items);
   free(code->stacks.items);
   free(code->locations.items);
}

void
code_expand(const struct code *code, int64_t id, struct chain *chain)
{
   chain->length = chain->num_certain = 0;
   while (id > 0 && id <= code->stacks.count && chain->length < MAX_CHAIN_LENGTH) {
      const struct code_stack *stack = &code->stacks.items[id - 1];
      const struct code_site *site = &code->sites.items[stack->site - 1];

      for (uint32_t i = 0; i < site->num_locations && chain->length < MAX_CHAIN_LENGTH; i++)
         chain->at[chain->length++] = &code->locations.items[site->first_location + i];
      if (!stack->is_guess)
         chain->num_certain = chain->length;
      id = stack->caller;
   }
}

enum owner
chain_leave_gl(struct chain *chain)
{
   enum owner innermost = OWNER_USER;
   unsigned num_inside = 0;

   for (unsigned i = 0; i < chain->length; i++) {
      enum owner owner = chain->at[i]->function->owner;

      if (owner <= OWNER_DRIVER) {
         innermost = num_inside ? innermost : owner;
         num_inside = i + 1;
      }
   }
   chain->length -= num_inside;
   chain->num_certain -= MIN2(num_inside, chain->num_certain);
   memmove(chain->at, chain->at + num_inside, chain->length * sizeof(const struct location *));
   return innermost;
}

/* Among equals, a name is nearer than an address, but for the user's own stripped code. */
static int
nearness(const struct location *location)
{
   const struct function *function = location->function;

   return 2 * function->owner +
          (function->owner == OWNER_USER ? !!location->file : !!function->name);
}

unsigned
chain_find_place(const struct chain *chain)
{
   unsigned place = 0;

   for (unsigned i = 1; i < chain->length; i++) {
      if (nearness(chain->at[i]) > nearness(chain->at[place]))
         place = i;
   }
   return place;
}
