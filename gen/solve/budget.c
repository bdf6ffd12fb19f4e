#include "solve/budget.h"

#include <glib.h>
#include <sys/resource.h>
#include <unistd.h>

/* The budget is never below the minimum, so a small game is never refused as too large. */
enum { LEAST_MEGABYTES = 256, MOST_MEGABYTES = 8000, MEGABYTE = 1000000 };
enum { RESERVE_MEGABYTES = 256 };

static uint64_t mapped_pages(void) {
    g_autofree char *text = NULL;
    return g_file_get_contents("/proc/self/statm", &text, NULL, NULL)
               ? g_ascii_strtoull(text, NULL, 10)
               : 0;
}

/* An eighth of what is left stays free, and so does a reserve for the threads and their batches. */
uint64_t budget_bytes(void) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE), used = mapped_pages();
    uint64_t pages = (uint64_t)sysconf(_SC_PHYS_PAGES), allowed = limit.rlim_cur / page;
    uint64_t left = MIN(pages, allowed - MIN(used, allowed)) * page;
    uint64_t spare = left / 8 + (uint64_t)RESERVE_MEGABYTES * MEGABYTE;
    return CLAMP(left - MIN(spare, left), (uint64_t)LEAST_MEGABYTES * MEGABYTE,
                 (uint64_t)MOST_MEGABYTES * MEGABYTE);
}
