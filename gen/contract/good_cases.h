/* The port `good` in simulations. A case's own `good` is the most that the core's may hold there.
 */
#pragma once

#include "contract/good.h"

/* Sets the port in these values, or in every case. */
void good_answer(const GoodMoves *good, PortValues *values);
void good_answer_cases(const GoodMoves *good, Cases *cases);

bool good_accepts(const GoodMoves *good, const PortValues *got, const PortValues *expected);

/* A copy without the port, as the family's CoreClass knows them. */
PortValues *good_dropped(const GoodMoves *good, const PortValues *values);

/* Adds the port to a bench's condition, which is empty if the other outputs must be the case's. */
void good_condition(const GoodMoves *good, const Cases *cases, GString *declarations,
                    GString *condition);

/* A ShowValues. */
void good_show(const Contract *contract, const PortValues *values, PortKind kind, GString *text);
