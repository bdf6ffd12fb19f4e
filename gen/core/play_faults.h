/* The kinds of fault that a player has at the live positions of a solved game. */
#pragma once

#include "contract/law.h"
#include "solve/visit.h"

/* Says which moves meet the demand at a visit's only position, and gives them as a list. */
json_t *play_say_allowed(const Table *table, const Visit *visit, Demand demand, GString *text);

/* Adds an example of one kind, at a position where the moves that meet `demand` are right. */
json_t *play_fault_add(const Table *table, const Contestant *contestant, Misplay kind,
                       const Visit *visit, Demand demand, Check *check);

/* Adds the faults at a visit's only position, and gives whether the move there is legal. */
bool play_faults_at(const Table *table, Promise promise, const Contestant *contestant,
                    const Visit *visit, Check *check);

/* Counts the positions of each kind, and adds the first example of each kind that has none. */
void play_faults_survey(const Table *table, Promise promise, const Contestant *contestant,
                        Check *check);
