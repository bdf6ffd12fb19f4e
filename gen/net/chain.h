/* A selector shaped for four-input LUTs. */
#pragma once

#include "net/bus.h"

/* As bus_select_first, in half the LUTs: about half a LUT for each bit of each word. It is slower,
 * and the word is zero if none is selected. */
Selection bus_select_chained(Net *net, Bus wanted, const Bus *words);
