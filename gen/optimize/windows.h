/* Shrinks any mapped net, and keeps its function. It cuts out a window, a group of LUTs with few
 * enough inputs to simulate exhaustively, and searches only that. So a step's cost does not grow
 * with the network. */
#pragma once

#include "optimize/anneal.h"

/* Never more LUTs than `mapped`, nor more levels than both it and the plan allow. */
Net *search_windows(const SearchPlan *plan, const Net *mapped);

/* Maps a net of gates, or takes the plan's resumed one, and searches its windows. */
Net *search_map(const SearchPlan *plan, const Net *net, GError **error);
