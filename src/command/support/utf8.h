/* SPDX-License-Identifier: MIT */
#ifndef COMMAND_SUPPORT_UTF8_H
#define COMMAND_SUPPORT_UTF8_H

/* A copy, for the caller to free, with U+FFFD for each byte that is not UTF-8. For the command. */
char *utf8_repair(const char *text);

#endif
