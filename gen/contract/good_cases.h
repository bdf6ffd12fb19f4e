/* The port `good` in simulations. A case holds the mask of the bits that `good` may set.
 */
#pragma once

#include "contract/good.h"

/* Sets the port in these values, or in every case. */
void good_answer(const GoodMoves *good, PortValues *values);
void good_answer_cases(const GoodMoves *good, Cases *cases);

bool good_accepts(const GoodMoves *good, const PortValues *got, const PortValues *expected);

/* A copy without the port, for the family's GameClass. */
PortValues *good_dropped(const GoodMoves *good, const PortValues *values);

/* Extends a bench's condition to `good`. An empty condition means that the outputs must match. */
void good_condition(const GoodMoves *good, const Cases *cases, GString *declarations,
                    GString *condition);

/* A ShowValues. */
void good_show(const Contract *contract, const PortValues *values, PortKind kind, GString *text);
