/* Why a core made a move, in the cells of the position at hand. */
#pragma once

#include "contract/contract.h"

/* As GameClass has it. */
void line_explain(const Contract *contract, const PortValues *values, GString *text);
