/* A line game as the parameters of the modules in rtl/. */
#pragma once

#include "contract/contract.h"

/* As GameClass has them: for rtl/line_spec.v, and for rtl/line_rules.v. */
void line_specify(const Contract *contract, GString *instance);
void line_specify_rules(const Contract *contract, RulesSpecification *specification);
