/* SPDX-License-Identifier: MIT */
#include "inject/audit/static_tls.h"

#include <linux/limits.h>
#include <unistd.h>

#include "inject/audit/libc.h"

#define VARIABLE "GLIBC_TUNABLES="
#define TUNABLE "glibc.rtld.optional_static_tls="
#define DEFAULT_SETTING 512

/* glibc's reserve is about 1,400 bytes beyond the setting. The rest is left for the GL driver. */
#define FREE_TO_USE 768

static char **arguments, **environment;
static size_t needed;
static bool startup_is_over;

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
      if (segments[i].p_type == PT_TLS)
         return segments[i].p_memsz + segments[i].p_align;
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

static size_t
current_setting(void)
{
   size_t setting = DEFAULT_SETTING;

   for (const char *at = find_tunables(); *at; at++) {
      const char *digit = skip_prefix(at, TUNABLE);

      for (setting = digit ? 0 : setting; digit && *digit >= '0' && *digit <= '9'; digit++)
         setting = setting * 10 + (*digit - '0');
   }
   return setting;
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

/* When the loader is run by hand, the file and the arguments that we see are not a pair. */
static bool
was_started_by_kernel(char **end_of_environment)
{
   const ElfW(auxv_t) *entry = (const ElfW(auxv_t) *)(end_of_environment + 1);

   while (entry->a_type != AT_NULL && entry->a_type != AT_BASE)
      entry++;
   return entry->a_type == AT_BASE && entry->a_un.a_val;
}

/* libc is not relocated yet, but these two of its functions are bare system calls. */
static void
start_again(size_t setting)
{
   const char *others = find_tunables();
   size_t num_variables = 0, num_kept = 0, length = 0;
   char path[PATH_MAX];

   while (environment[num_variables])
      num_variables++;
   while (others[length])
      length++;
   if (!was_started_by_kernel(environment + num_variables))
      return;

   char **variables = __builtin_alloca((num_variables + 2) * sizeof(*variables));
   char *tunables = __builtin_alloca(length + 128), *out = put_text(tunables, VARIABLE);
   out = put_text(put_text(out, others), length ? ":" TUNABLE : TUNABLE);
   *put_number(out, setting) = '\0';

   for (char **entry = environment; *entry; entry++) {
      if (!skip_prefix(*entry, VARIABLE))
         variables[num_kept++] = *entry;
   }
   variables[num_kept++] = tunables;
   variables[num_kept] = NULL;

   ssize_t size = LIBC(readlink)("/proc/self/exe", path, sizeof(path) - 1);
   if (size > 0) {
      path[size] = '\0';
      LIBC(execve)(path, arguments, variables);
   }
}

void
static_tls_note_library(const struct link_map *library)
{
   if (startup_is_over || !environment)
      return;

   needed += static_tls_of(library);
   if (program_libc && needed > FREE_TO_USE + current_setting())
      start_again(needed + DEFAULT_SETTING);
}
