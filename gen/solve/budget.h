/* The memory that solving a game, and each large step after it, may take. */
#pragma once

#include <stdint.h>

/* At most 8 GB, and less where the machine's memory or `ulimit -v` leaves less. */
uint64_t budget_bytes(void);
