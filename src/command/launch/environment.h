/* SPDX-License-Identifier: MIT */

/* The variables that make a program load our libraries. */
#ifndef COMMAND_LAUNCH_ENVIRONMENT_H
#define COMMAND_LAUNCH_ENVIRONMENT_H

/* Sets them in our own environment, for the program to inherit, or fails. */
void environment_name_libraries(void);

#endif
