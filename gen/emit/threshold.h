/* An ARCH_AC0 net as a threshold network. A neuron fires when the weighted sum of its inputs
 * reaches its threshold. Weights and thresholds are 0 or 1, and any input may be negated, so OR
 * and NOT take one layer. AND takes two: it is the NOT of an OR of negated inputs. */
#pragma once

#include "net/net.h"

int threshold_layers(const Net *net);

/* JSON (docs/reference/formats.md). A register R is cut into the ports R_q and R_d. */
GString *threshold_emit(const Net *net, const char *module, const char *command);
