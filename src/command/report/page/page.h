/* SPDX-License-Identifier: MIT */

/* The page of `report --html`, which embed.py assembles at build time. */
#ifndef COMMAND_REPORT_PAGE_PAGE_H
#define COMMAND_REPORT_PAGE_PAGE_H

extern const char page_before_data[];
extern const char page_after_data[];

#endif
