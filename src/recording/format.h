/* SPDX-License-Identifier: MIT */

/* A recording is a SQLite database: docs/recording.md is its reference. Every later version must
 * open one, so a change to the schema needs a new FORMAT_VERSION and a migration in reader.c. */
#ifndef RECORDING_FORMAT_H
#define RECORDING_FORMAT_H

#define APPLICATION_ID 0x474c504d /* "GLPM" */
#define FORMAT_VERSION 1

/* `frames` gains a column for each row of `counters`. */
#define SCHEMA                                                                                     \
   "CREATE TABLE recording (key TEXT PRIMARY KEY, value) WITHOUT ROWID;"                           \
   "CREATE TABLE processes (id INTEGER PRIMARY KEY, pid INTEGER, name TEXT);"                      \
   "CREATE TABLE threads (process INTEGER, tid INTEGER, name TEXT,"                                \
   " PRIMARY KEY (process, tid)) WITHOUT ROWID;"                                                   \
   "CREATE TABLE contexts (id INTEGER PRIMARY KEY, process INTEGER,"                               \
   " vendor TEXT, renderer TEXT, version TEXT);"                                                   \
   "CREATE TABLE counters (id INTEGER PRIMARY KEY, name TEXT, column_name TEXT, group_name TEXT,"  \
   " type TEXT, result TEXT, unit TEXT, description TEXT);"                                        \
   "CREATE TABLE frames (context INTEGER, frame INTEGER, tid INTEGER, time INTEGER,"               \
   " duration INTEGER, PRIMARY KEY (context, frame)) WITHOUT ROWID;"                               \
   "CREATE TABLE passes (context INTEGER, pass INTEGER, tid INTEGER, time INTEGER,"                \
   " duration INTEGER, frame INTEGER, depth INTEGER, name TEXT,"                                   \
   " gpu_time INTEGER, draws INTEGER, vertices INTEGER, PRIMARY KEY (context, pass)) WITHOUT "     \
   "ROWID;"

#endif
