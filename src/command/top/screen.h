/* SPDX-License-Identifier: MIT */

/* All that `top` does with the terminal. */
#ifndef COMMAND_TOP_SCREEN_H
#define COMMAND_TOP_SCREEN_H

#include "command/top/latest.h"

/* Fails unless there is a terminal to draw on, and leaves it as it is. */
void screen_check(void);

/* The terminal is restored at exit too, and only then shows what was written to standard error. */
void screen_open(void);
void screen_close(void);

void screen_draw(const struct latest *latest, const char *message, bool quitting_ends_program);

/* 0 if none is waiting. */
int screen_read_key(void);

#endif
