/* One net as a part of another. */
#pragma once

#include "net/bus.h"

/* The wires of the named ports, end to end. The list ends in NULL; the caller frees `bit`. */
Bus net_port_row(const Net *net, const char *const *ports);

/* Copies into `net` the logic of `part` that drives `outputs`, and returns the copies of those
 * wires. `drivers` replace `inputs`, which are sources of `part`; any other source is 0. Constants
 * are folded, and names are dropped. */
Bus net_instance(Net *net, const Net *part, Bus inputs, Bus drivers, Bus outputs);

/* The same by the names of the ports. */
Bus net_instance_ports(Net *net, const Net *part, const char *const *inputs, Bus drivers,
                       const char *const *outputs);

#define PORTS(...) ((const char *const[]){__VA_ARGS__, NULL})
