/* SPDX-License-Identifier: MIT */
#include "inject/audit/static_tls.h"

#include <unistd.h>

#include "inject/audit/libc.h"
#include "inject/audit/memcheck.h"
#include "util/libraries.h"

#define VARIABLE "GLIBC_TUNABLES="
#define TUNABLE "glibc.rtld.optional_static_tls="
#define DEFAULT_SETTING 512

/* glibc adds 288 bytes to its reserve for each audit library. The layer may take this much of that,
 * and ours has no C library to take the rest. */
#define ROOM_FOR_LAYER 192
#define ROOM_LEFT (288 - ROOM_FOR_LAYER)

/* If a script has dropped the command's margin, libc and libglvnd alone do not cause a restart. */
#define NEVER_WORTH_A_RESTART 256

/* glibc has also fixed the storage's alignment, and no tunable changes that. A program whose
 * library needs more is started again without LD_AUDIT. */
#define MAX_ALIGNMENT 64

static char **arguments, **environment;
static size_t needed;
static bool is_overaligned, startup_is_over;

__attribute__((constructor)) static void
keep_arguments(int argc, char **argv, char **envp)
{
   arguments = argv;
   environment = envp;
}

void
static_tls_end_startup(void)
{
   startup_is_over = true;
}

static size_t
static_tls_of(const struct link_map *library)
{
   /* The program itself, which has no name here, is counted in time. */
   if (!library->l_name[0] || !(dynamic_value(library, DT_FLAGS) & DF_STATIC_TLS))
      return 0;

   const ElfW(Ehdr) *header = elf_header(library);
   if (!header)
      return 0;

   const ElfW(Phdr) *segments = (const ElfW(Phdr) *)((const char *)header + header->e_phoff);
   for (unsigned i = 0; i < header->e_phnum; i++) {
      if (segments[i].p_type == PT_TLS) {
         is_overaligned |= segments[i].p_align > MAX_ALIGNMENT;
         return segments[i].p_memsz + segments[i].p_align;
      }
   }
   return 0;
}

static const char *
find_tunables(void)
{
   const char *tunables = "";

   for (char **entry = environment; *entry; entry++)
      tunables = skip_prefix(*entry, VARIABLE) ? skip_prefix(*entry, VARIABLE) : tunables;
   return tunables;
}

/* As in glibc, the last entry of a name counts. */
static size_t
read_tunable(const char *name, size_t value)
{
   for (const char *at = find_tunables(); *at; at++) {
      const char *digit = skip_prefix(at, name);

      for (value = digit ? 0 : value; digit && *digit >= '0' && *digit <= '9'; digit++)
         value = value * 10 + (*digit - '0');
   }
   return value;
}

static char *
put_text(char *out, const char *text)
{
   while (*text)
      *out++ = *text++;
   return out;
}

static char *
put_number(char *out, size_t number)
{
   out = number >= 10 ? put_number(out, number / 10) : out;
   *out = (char)('0' + number % 10);
   return out + 1;
}

static uintptr_t
auxiliary_value(char **end_of_environment, uintptr_t type)
{
   const ElfW(auxv_t) *entry = (const ElfW(auxv_t) *)(end_of_environment + 1);

   while (entry->a_type != AT_NULL && entry->a_type != type)
      entry++;
   return entry->a_type == type ? entry->a_un.a_val : 0;
}

/* Starting the program by the same path as before keeps the name that `ps` shows. But a descriptor
 * may be closed by now, and for a script the kernel has run its interpreter, with the script's path
 * as an argument. */
static const char *
path_to_start_again(const char *first_path)
{
   for (char **argument = arguments; *argument; argument++) {
      if (equal(*argument, first_path) && arguments[0][0] == '/')
         return arguments[0];
   }
   return skip_prefix(first_path, "/dev/fd/") || skip_prefix(first_path, "/proc/")
             ? "/proc/self/exe"
             : first_path;
}

/* libc is not relocated yet, but its execve() is a bare system call. */
static void
start_again(size_t more)
{
   const char *others = find_tunables();
   size_t num_variables = 0, num_kept = 0, length = 0;

   while (environment[num_variables])
      num_variables++;
   while (others[length])
      length++;

   /* When ld.so is run by hand, it has already taken its own arguments away from ours. */
   const char *first_path = (const char *)auxiliary_value(environment + num_variables, AT_EXECFN);
   if (!first_path || !auxiliary_value(environment + num_variables, AT_BASE))
      return;

   char **variables = __builtin_alloca((num_variables + 2) * sizeof(*variables));
   char *tunables = __builtin_alloca(length + 192), *out = put_text(tunables, VARIABLE);
   out = put_text(put_text(out, others), length ? ":" TUNABLE : TUNABLE);
   out = put_number(out, read_tunable(TUNABLE, DEFAULT_SETTING) + more);
   out = put_text(out, ":" ADDED_TLS_TUNABLE);
   *put_number(out, read_tunable(ADDED_TLS_TUNABLE, 0) + more) = '\0';

   for (char **entry = environment; *entry; entry++) {
      if (!skip_prefix(*entry, VARIABLE) && !(is_overaligned && skip_prefix(*entry, "LD_AUDIT=")))
         variables[num_kept++] = *entry;
   }
   variables[num_kept++] = tunables;
   variables[num_kept] = NULL;

   memcheck_follow_exec();
   LIBC(execve)(path_to_start_again(first_path), arguments, variables);
}

void
static_tls_note_library(const struct link_map *library)
{
   if (startup_is_over || !environment)
      return;

   needed += static_tls_of(library);
   bool is_short =
      needed > NEVER_WORTH_A_RESTART && needed > ROOM_LEFT + read_tunable(ADDED_TLS_TUNABLE, 0);
   if (program_libc && (is_short || is_overaligned))
      start_again(needed);
}
