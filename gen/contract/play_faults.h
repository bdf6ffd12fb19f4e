/* The kinds of fault that a player has at the live positions of a solved game. */
#pragma once

#include "contract/law.h"
#include "solve/position_list.h"

/* Says which moves meet the constraint at a visit's only position, and gives them as a list. */
json_t *play_say_allowed(const PositionList *list, const Visit *visit, MoveConstraint constraint,
                         GString *text);

/* Adds an example of one kind, at a position where the moves that meet `constraint` are right. */
json_t *play_fault_add(const PositionList *list, const PlayerUnderTest *tested, Misplay kind,
                       const Visit *visit, MoveConstraint constraint, Check *check);

/* Adds the faults at a visit's only position, and gives whether the move there is legal. */
bool play_faults_at(const PositionList *list, Promise promise, const PlayerUnderTest *tested,
                    const Visit *visit, Check *check);

/* Counts the positions of each kind, and adds the first example of each kind that has none. */
void play_faults_survey(const PositionList *list, Promise promise, const PlayerUnderTest *tested,
                        Check *check);
