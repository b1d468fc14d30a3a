/* SPDX-License-Identifier: MIT */

/* An instrumented library, with a static part of its own that frees its handles on unloading. */
#include <ittnotify.h>

void
work(const char *name)
{
   __itt_domain *domain = __itt_domain_create("plugin");

   __itt_task_begin(domain, __itt_null, __itt_null, __itt_string_handle_create(name));
   __itt_task_end(domain);
   __itt_counter_inc(__itt_counter_create("loads", "plugin"));
}

__attribute__((destructor)) static void
finish(void)
{
   __itt_release_resources();
}
