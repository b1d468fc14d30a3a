#!/bin/sh
# SPDX-License-Identifier: MIT
# Traces a command with an LTTng daemon of its own. Run it in new user, mount, network and process
# namespaces, with a temporary LTTNG_HOME: it then meets no other daemon, and leaves nothing running.
set -eu

mount -t tmpfs private /run
mount -t tmpfs private /dev/shm
{
    lttng-sessiond --daemonize --no-kernel --group root
    lttng --no-sessiond create bench --output "$LTTNG_HOME/trace"
    lttng --no-sessiond enable-channel --userspace --subbuf-size 4M --num-subbuf 8 tasks
    lttng --no-sessiond enable-event --userspace --channel tasks 'bench:*'
    lttng --no-sessiond start
} >&2
"$@"
