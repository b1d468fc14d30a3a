/* SPDX-License-Identifier: MIT */

/* Takes the sources and names of shader programs. Each returns false for a damaged message. */
#ifndef COMMAND_RECORDING_INGEST_PROGRAMS_H
#define COMMAND_RECORDING_INGEST_PROGRAMS_H

#include "command/recording/ingest.h"

bool ingest_program_source(struct ingest *ingest, struct ingest_stream *stream,
                           const struct message *header);
bool ingest_program_name(struct ingest *ingest, struct ingest_stream *stream,
                         const struct message *header);

#endif
