/* SPDX-License-Identifier: MIT */

/* Sync objects, which are known by their address. */
#ifndef INJECT_ITT_SYNC_H
#define INJECT_ITT_SYNC_H

#include <stddef.h>

/* A length is as itt_terminate() takes it. */
void itt_sync_name(const void *object, const char *type, ptrdiff_t type_length, const char *name,
                   ptrdiff_t name_length);
void itt_sync_rename(const void *object, const char *name);
void itt_sync_destroy(const void *object);

void itt_sync_prepare(const void *object);
void itt_sync_cancel(const void *object);
void itt_sync_acquired(const void *object);

/* A model lock is a sync object that also has a span while it is held. */
void itt_model_lock_acquire(const void *lock);
void itt_model_lock_release(const void *lock);

#endif
