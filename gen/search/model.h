/* The library's reference model of a search core, behind the contract's `move_ports`. */
#pragma once

#include "search/design.h"

/* The text that plygate/model.h opens. */
GString *search_model_text(const Contract *contract);

/* Sets the outputs, and returns the cycle in which `done` rises. It returns 0, and stops early, if
 * that is later than `most`. */
uint32_t search_model_answer(const Contract *contract, PortValues *values, uint32_t most);
