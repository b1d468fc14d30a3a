/* SPDX-License-Identifier: MIT */

/* Needs much static thread-local storage, as allocators and sanitizers do. */
__attribute__((tls_model("initial-exec"))) static _Thread_local volatile char hoard[20000];

__attribute__((constructor)) static void
touch_hoard(void)
{
   hoard[sizeof(hoard) - 1] = 1;
}
