/* SPDX-License-Identifier: MIT */

/* libdw's look-ups by address each go through all symbols, or all of a unit's entries, and take
 * seconds for a game. This file goes through them once, and looks each up among the addresses. */
#include "command/stacks/names.h"

#include <dwarf.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/stacks/debug_file.h"
#include "command/stacks/demangle.h"
#include "command/support/fail.h"

#define MAX_NESTING 256

struct found {
   const char *symbol;
   int symbol_rank;
   Dwarf_Die unit;             /* its `addr` is NULL if there is none */
   ARRAY(Dwarf_Die) functions; /* the real one, and then each that is inlined in the last */
};

struct search {
   const uint64_t *addresses;
   struct found *found;
   size_t count;
};

static size_t
first_from(const struct search *search, uint64_t address)
{
   size_t low = 0, high = search->count;

   while (low < high) {
      size_t middle = low + (high - low) / 2;

      if (search->addresses[middle] < address)
         low = middle + 1;
      else
         high = middle;
   }
   return low;
}

/* Of a function's aliases, people know "read" best, and not "__GI___libc_read". */
static int
rank_symbol(const char *name, const GElf_Sym *symbol)
{
   return 1 + (GELF_ST_BIND(symbol->st_info) != STB_LOCAL) + 2 * (name[0] != '_');
}

/* An address past the end of a symbol is in a function that was stripped, and gets no name. */
static void
find_symbols(struct search *search, Dwfl_Module *module)
{
   for (int i = dwfl_module_getsymtab(module) - 1; i > 0; i--) {
      GElf_Sym symbol;
      GElf_Addr start;
      GElf_Word section;
      const char *name = dwfl_module_getsym_info(module, i, &symbol, &start, &section, NULL, NULL);

      if (!name || !name[0] || section == SHN_UNDEF || GELF_ST_TYPE(symbol.st_info) != STT_FUNC)
         continue;

      for (size_t at = first_from(search, start);
           at < search->count && search->addresses[at] - start < symbol.st_size; at++) {
         struct found *found = &search->found[at];

         if (rank_symbol(name, &symbol) > found->symbol_rank) {
            found->symbol = name;
            found->symbol_rank = rank_symbol(name, &symbol);
         }
      }
   }
}

/* Notes a unit or function for each address that it holds, and returns whether there was any. */
static bool
claim(struct search *search, Dwarf_Die *die)
{
   Dwarf_Addr base, start, end;
   int tag = dwarf_tag(die);
   bool has_any = false;

   for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;) {
      /* The linker moves what it has discarded to address 0 or 1. */
      for (size_t at = first_from(search, start);
           start > 1 && at < search->count && search->addresses[at] < end; at++) {
         struct found *found = &search->found[at];

         if (tag != DW_TAG_inlined_subroutine)
            found->functions.count = 0;
         if (tag != DW_TAG_inlined_subroutine && tag != DW_TAG_subprogram)
            found->unit = *die;
         else if (tag == DW_TAG_subprogram || found->functions.count)
            must_succeed(array_push(&found->functions, *die));
         has_any = true;
      }
   }
   return has_any;
}

/* A function that holds none of the addresses is searched all the same, for its lambdas, but what
 * is inlined in it is not: a discarded copy can seem to lie anywhere. */
static void
find_functions(struct search *search, Dwarf_Die *parent, bool parent_has_any, unsigned nesting)
{
   Dwarf_Die die;

   if (nesting == MAX_NESTING || dwarf_child(parent, &die) != 0)
      return;
   do {
      switch (dwarf_tag(&die)) {
      case DW_TAG_subprogram:
         find_functions(search, &die, claim(search, &die), nesting + 1);
         break;
      case DW_TAG_inlined_subroutine:
         if (parent_has_any && claim(search, &die))
            find_functions(search, &die, true, nesting + 1);
         break;
      case DW_TAG_lexical_block:
      case DW_TAG_namespace:
      case DW_TAG_module:
      case DW_TAG_class_type:
      case DW_TAG_structure_type:
         find_functions(search, &die, parent_has_any, nesting + 1);
         break;
      default:
         break;
      }
   } while (dwarf_siblingof(&die, &die) == 0);
}

static void
find_units(struct search *search, Dwarf *dwarf)
{
   Dwarf_Die unit, split;
   uint8_t type;

   for (Dwarf_CU *at = NULL; dwarf_get_units(dwarf, at, &at, NULL, &type, &unit, NULL) == 0;) {
      if (!claim(search, &unit))
         continue;

      bool is_split = type == DW_UT_skeleton &&
                      dwarf_cu_info(at, NULL, NULL, NULL, &split, NULL, NULL, NULL) == 0 &&
                      split.addr;
      find_functions(search, is_split ? &split : &unit, false, 0);
   }
}

static const char *
text_attribute(Dwarf_Die *die, int name)
{
   Dwarf_Attribute attribute;

   return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static Dwarf_Word
number_attribute(Dwarf_Die *die, int name)
{
   Dwarf_Attribute attribute;
   Dwarf_Word number = 0;

   dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
   return number;
}

/* Only a mangled name has the class and the namespace, and a static function has one only as its
 * symbol. */
static const char *
name_of(Dwarf_Die *function, const char *symbol)
{
   const char *linkage_name = text_attribute(function, DW_AT_linkage_name);
   const char *name = text_attribute(function, DW_AT_name);

   if (linkage_name && is_mangled(linkage_name))
      return linkage_name;
   return !name || (symbol && is_mangled(symbol)) ? symbol : name;
}

static void
move_to_call_site(struct source_line *line, Dwarf_Die *inlined)
{
   Dwarf_Die unit;
   Dwarf_Files *files;

   line->line = number_attribute(inlined, DW_AT_call_line);
   line->file =
      dwarf_diecu(inlined, &unit, NULL, NULL) && dwarf_getsrcfiles(&unit, &files, NULL) == 0
         ? dwarf_filesrc(files, number_attribute(inlined, DW_AT_call_file), NULL, NULL)
         : NULL;
}

static void
give_line(const struct names_sink *sink, size_t index, unsigned depth, struct source_line line,
          const char *folder)
{
   char *function = line.function ? demangle(line.function) : NULL, path[PATH_MAX];

   if (line.file && line.file[0] != '/' && folder && folder[0] == '/') {
      snprintf(path, sizeof(path), "%s/%s", folder, line.file);
      line.file = path;
   }
   line.function = function;
   if (line.function || line.file)
      sink->take_line(sink->data, index, depth, &line);
   free(function);
}

static void
give_lines(const struct search *search, size_t index, const struct names_sink *sink)
{
   struct found *found = &search->found[index];
   struct source_line line = {found->symbol};
   const char *folder = NULL;
   unsigned depth = 0;

   if (found->unit.addr) {
      Dwarf_Line *entry = dwarf_getsrc_die(&found->unit, search->addresses[index]);

      folder = text_attribute(&found->unit, DW_AT_comp_dir);
      if (entry && dwarf_lineno(entry, &line.line) == 0)
         line.file = dwarf_linesrc(entry, NULL, NULL);
   }
   for (uint32_t i = found->functions.count; i > 1; i--) {
      line.function = name_of(&found->functions.items[i - 1], NULL);
      give_line(sink, index, depth++, line, folder);
      move_to_call_site(&line, &found->functions.items[i - 1]);
   }
   line.function =
      found->functions.count ? name_of(found->functions.items, found->symbol) : found->symbol;
   give_line(sink, index, depth, line, folder);
}

/* Every stack passes through the C library, whose lines nobody is going to change. Unpacking them
 * would add a tenth of a second to every run. */
static bool
wants_lines(const struct module *module)
{
   const char *name = basename(module->path);

   return strcmp(name, "libc.so.6") != 0 && strncmp(name, "ld-linux", strlen("ld-linux")) != 0;
}

static bool
is_older(int fd, struct timespec time)
{
   struct stat status;

   return fstat(fd, &status) == 0 &&
          (status.st_ctim.tv_sec != time.tv_sec ? status.st_ctim.tv_sec < time.tv_sec
                                                : status.st_ctim.tv_nsec < time.tv_nsec);
}

static void
name_addresses(struct search *search, Dwfl_Module *module, bool with_lines,
               const struct names_sink *sink)
{
   Dwarf_Addr bias;
   Dwarf *dwarf = with_lines ? dwfl_module_getdwarf(module, &bias) : NULL;

   search->found = must_allocate(calloc(search->count + 1, sizeof(*search->found)));
   find_symbols(search, module);
   if (dwarf && !bias)
      find_units(search, dwarf);
   for (size_t i = 0; i < search->count; i++) {
      give_lines(search, i, sink);
      free(search->found[i].functions.items);
   }
   free(search->found);
}

static int
find_no_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base, const char *path,
             const char *link, GElf_Word link_crc, char **found_path)
{
   return -1;
}

void
names_find(const struct module *module, const uint64_t *addresses, size_t count,
           struct timespec launched, enum naming_depth depth, const struct names_sink *sink)
{
   bool is_full = depth == NAME_IN_FULL;
   const Dwfl_Callbacks callbacks = {.find_debuginfo = is_full ? debug_file_find : find_no_file};
   int fd = module_is_intact(module) ? fcntl(module->fd, F_DUPFD_CLOEXEC, 0) : -1;
   Dwarf_Addr bias;

   if (fd < 0)
      return;

   Dwfl *session = must_allocate(dwfl_begin(&callbacks));
   Dwfl_Module *loaded = dwfl_report_elf(session, module->path, module->path, fd, 0, true);
   dwfl_report_end(session, NULL, NULL);

   if (loaded) {
      char *build_id = build_id_text(dwfl_module_getelf(loaded, &bias));

      if (build_id[0])
         sink->take_build_id(sink->data, build_id);
      if (build_id[0] || is_older(module->fd, launched))
         name_addresses(&(struct search){addresses, .count = count}, loaded,
                        is_full && wants_lines(module), sink);
      free(build_id);
   } else {
      close(fd);
   }
   dwfl_end(session);
}
