/* SPDX-License-Identifier: MIT */

/* Finds a module's separate debug information on this machine. libdw's own finders ask the servers
 * in $DEBUGINFOD_URLS, which would tell them what the user runs. */
#ifndef COMMAND_STACKS_DEBUG_FILE_H
#define COMMAND_STACKS_DEBUG_FILE_H

#include <elfutils/libdwfl.h>

/* For Dwfl_Callbacks.find_debuginfo. */
int debug_file_find(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                    const char *path, const char *link, GElf_Word link_crc, char **found_path);

/* In hexadecimal, for the caller to free: "" if it has none. */
char *build_id_text(Elf *elf);

#endif
