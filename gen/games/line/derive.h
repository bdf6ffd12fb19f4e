/* What `plygate derive` shows of a line game. */
#pragma once

#include "contract/contract.h"

/* GameClass.summarise and StrategyClass.summarise. */
void line_summarise_rules(const Game *game, Result *result);
void line_summarise_strategy(const Request *request, const Contract *contract, const Net *gates,
                             Result *result);
