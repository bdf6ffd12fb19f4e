/* Cuts a net that has no register into stages. */
#pragma once

#include "net/net.h"

/* Every path of the new net crosses the registers stage1 to stageS. The S + 1 blocks of logic
 * between them are as shallow as possible. Within that depth, each register is placed at a minimum
 * cut, for the fewest flip-flops. */
Net *pipeline_net(const Net *net, int stages);

/* Unrolls a clocked net of ANDs and NOTs into one without registers, which gives its outputs
 * `clocks` rising edges after the inputs were applied. With `held` the inputs stay steady that
 * long. NULL if an output depends on anything else, such as an earlier state or a later input;
 * `loose` then names its port. */
Net *unroll_net(const Net *net, int clocks, bool held, const char **loose);
