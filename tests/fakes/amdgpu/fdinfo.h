/* SPDX-License-Identifier: MIT */

/* /proc/self/fdinfo/N for fake descriptors. */

#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/*
 * To be called once `fd` has been opened from `path`. If it is the fdinfo of a fake descriptor,
 * puts the fake's version in its place and returns true.
 */
bool fdinfo_adopt(const char *path, int fd);

/* Whether fdinfo_adopt() made this descriptor. Other descriptors usually cost one load. */
bool fdinfo_owns(int fd);

/* pread(), or read() if `offset` is NULL. A read from the start sees current values. */
ssize_t fdinfo_read(int fd, void *buffer, size_t size, const off_t *offset);

/* Wraps an adopted stream, whose own reads would bypass fdinfo_read(). Takes ownership. */
FILE *fdinfo_wrap_stream(FILE *stream);
