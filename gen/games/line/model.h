/* A line game's reference model behind the ports of its core. */
#pragma once

#include "games/line/game.h"

void line_read_position(const PortValues *values, PlygatePosition *position);

/* As GameClass has them. Under `any_good_move` the answer marks every cell that is allowed. */
bool line_sample(const Contract *contract, const Sampling *sampling, PortValues *values);
bool line_answer(const Contract *contract, PortValues *values);
bool line_accepts(const Contract *contract, const PortValues *got, const PortValues *expected);
void line_condition(const Contract *contract, const Cases *cases, GString *declarations,
                    GString *expression);
void line_show(const Contract *contract, const PortValues *values, PortKind kind, GString *text);
size_t line_most_samples(const Contract *contract);
GString *line_model_file(const Contract *contract);
