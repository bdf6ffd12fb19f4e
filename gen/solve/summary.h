/* The output of `derive` that all games share, as text and as JSON. */
#pragma once

#include "base/result.h"
#include "solve/grade.h"

/* Sets the fields that need a solution or a record to null. */
void summary_begin(Result *result);

/* The positions, the levels of the pre-image iteration, the value, and a best line of play. */
void summary_positions(const PositionList *list, Result *result);

/* `reason` follows the sentence's main clause, and may be "". */
void summary_value(Outcome outcome, const char *reason, Result *result);

/* One side's games. The record may be NULL. */
void summary_record(const Record *record, PlygateSide side, Result *result);

/* Grades a circuit, and gives its records. A promise that it breaks is exit 1. */
bool summary_grade(Job *job, const PositionList *list, Promise promise, const Net *circuit,
                   Result *result, GError **error);
