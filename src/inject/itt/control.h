/* SPDX-License-Identifier: MIT */

/* What the program says about collection itself. */
#ifndef INJECT_ITT_CONTROL_H
#define INJECT_ITT_CONTROL_H

#include "inject/itt/thread.h"

/* A scope that leaves out the host's CPU changes nothing. */
void itt_set_paused(int scope, bool is_paused);

void itt_name_thread(const char *name, ptrdiff_t length);

/* Each returns the state before, or ITT_MODE_ERROR. */
int itt_set_thread_mode(int property, int mode);
int itt_set_object_mode(int property, int mode);

/* A number that the program keeps with a thread. Returns the one before. `state` may be NULL. */
int itt_exchange_state(const int *state);

void itt_disable_model(bool is_push);
bool itt_model_is_enabled(void);

void itt_count_memory_access(void);

#endif
