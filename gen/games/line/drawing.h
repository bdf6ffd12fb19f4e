/* A line game's part of the HTML report: the numbered board, and a small board for each rule. */
#pragma once

#include "contract/contract.h"

/* As GameClass has it. */
void line_illustrate(const Contract *contract, GString *page);
