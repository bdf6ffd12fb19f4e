/* Expands LUTs into gates. */
#pragma once

#include "net/net.h"

/* Makes the gates of one LUT in `net`. */
Wire expand_lut(Net *net, Bus inputs, Truth table);

/* A new net. One without LUTs is just copied. */
Net *expand_luts(const Net *net);
