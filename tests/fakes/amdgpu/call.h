/* SPDX-License-Identifier: MIT */

/*
 * One entry into the fake kernel. It holds the device lock, gathers the failure and the delay that
 * scripts ask for, and serves the delay after unlocking.
 */

#pragma once

#include "target.h"

struct call {
   struct gpu *gpu;
   struct client *client; /* NULL while opening */
   bool on_main_thread;
   int error;
   uint64_t sleep_ms;
};

struct call call_begin(struct gpu *gpu, struct client *client);

/* Returns 0, or -1 with errno set. */
int call_end(struct call *call);

/* The first failure is the one reported. */
void call_fail(struct call *call, int error);

void call_count(struct call *call, struct target target);

/* The rule that governs the target in this call, or NULL. */
struct rule *call_rule(const struct call *call, struct target target);

/* Takes one step of the target's rule, unless the call has already failed. */
uint64_t call_apply(struct call *call, struct target target, uint64_t unscripted);

/* Counts, then applies. */
uint64_t call_visit(struct call *call, struct target target, uint64_t unscripted);
