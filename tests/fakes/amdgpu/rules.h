/* SPDX-License-Identifier: MIT */

/* Scripted behaviour, once parsed. All of this needs the device lock. */

#pragma once

#include "target.h"

#define MAX_STEPS 64

enum step_kind {
   STEP_DEFAULT,
   STEP_VALUE,
   STEP_INCREMENT,
   STEP_RATE,
   STEP_ERROR
};

struct step {
   enum step_kind kind;
   uint64_t number;
   uint64_t sleep_ms;
   uint64_t repeats;
};

struct rule {
   struct rule *next;
   struct target target;
   struct step steps[MAX_STEPS];
   unsigned step_count;
   bool holds_last_step;
   char *text; /* replacement fdinfo; owned */

   unsigned position;
   uint64_t repeats_done, last_value, start_ns;
};

/* Replaces the list's rule for the same target with a copy of this one. */
void rules_set(struct rule **list, const struct rule *rule);

void rules_clear(struct rule **list);
struct rule *rules_find(struct rule *list, struct target target);

/* Returns the next step, having updated *value if that step gives one. */
const struct step *rule_advance(struct rule *rule, uint64_t *value);
