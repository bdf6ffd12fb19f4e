/* The weak guarantee applies only at the positions that the core's own play can reach. */
#pragma once

#include "optimize/relation.h"

/* Implements Relation.paths for a GameRelation. */
PathRows weak_paths(const Relation *relation, const Luts *luts, Rng *rng);
