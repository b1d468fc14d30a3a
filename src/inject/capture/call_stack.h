/* SPDX-License-Identifier: MIT */

/* The calling thread's own stack, in a form that outlives its process and its libraries. */
#ifndef INJECT_CAPTURE_CALL_STACK_H
#define INJECT_CAPTURE_CALL_STACK_H

#include "inject/capture/stream.h"
#include "protocol/slow_call.h"
#include "util/array.h"

/* The fingerprints of the modules that a stream has been told of. */
typedef ARRAY(uint64_t) described_modules;

/* Returns the depth of the stack, less our own calls, having described its modules to the stream.
 * It makes no system call. */
unsigned call_stack_take(struct code_address stack[MAX_STACK_DEPTH], struct stream *stream,
                         described_modules *described);

#endif
