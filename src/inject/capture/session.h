/* SPDX-License-Identifier: MIT */

/* This process's connection to the memory that it shares with the command. */
#ifndef INJECT_CAPTURE_SESSION_H
#define INJECT_CAPTURE_SESSION_H

#include <linux/futex.h>

#include "protocol/session.h"

/* NULL when there is none. */
struct session *session_get(void);

/* As they were when the session was mapped. Without chunks, nothing is recorded. */
const struct request *session_request(void);
uint32_t session_num_chunks(void);

/* This process's number. A forked child has a new one. */
extern uint32_t session_process;

/* Its pid as the command sees it, which in a PID namespace is not getpid(). 0 if it is unknown. */
int32_t session_pid(void);

static inline bool
session_has_stopped(const struct session *session)
{
   return session->stopped || session->command_life.word & FUTEX_OWNER_DIED;
}

#endif
