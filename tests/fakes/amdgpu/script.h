/* SPDX-License-Identifier: MIT */

/* The parser for the language that README.md describes. */

#pragma once

#include <stdbool.h>

/* Runs all of the script, or none of it and explains on stderr. Takes the device lock. */
bool script_run(const char *script);
