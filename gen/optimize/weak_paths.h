/* The weak guarantee binds a core only where its own moves lead. */
#pragma once

#include "optimize/relation.h"

/* As Relation has `paths`, for a GameRelation. */
PathRows weak_paths(const Relation *relation, const Luts *luts, Rng *rng);
