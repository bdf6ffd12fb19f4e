#include "emit/report.h"

#include "emit/formats.h"
#include "emit/identifier.h"
#include "net/depth.h"

static json_t *critical_path(const Net *net, const char *module, const Depth *depth) {
    json_t *path = json_array();
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < depth->path->len; i++) {
        identifier_append_wire(name, net, module, g_array_index(depth->path, Wire, i));
        json_push(path, json_string(name->str));
        g_string_truncate(name, 0);
    }
    return path;
}

static json_t *critical_end(const Depth *depth) {
    return depth->end->scalar ? json_string(depth->end->name)
                              : json_sprintf("%s[%d]", depth->end->name, depth->end_bit);
}

static json_t *port_depths(const Net *net, const Depth *depth, PortKind kind) {
    json_t *depths = json_object();
    net_foreach_port_of (net, kind, port)
        json_put(depths, port->name, json_integer(depth_of_port(depth, port)));
    return depths;
}

static void put_path(json_t *report, const Net *net, const char *module, const Depth *depth) {
    json_put(report, "critical_path", critical_path(net, module, depth));
    json_put(report, "critical_end", critical_end(depth));
}

void report_path(json_t *report, const Net *net, const char *module) {
    g_auto(Depth) depth = depth_measure(net);
    put_path(report, net, module, &depth);
}

void report_measure(json_t *report, const Net *net, const char *module) {
    g_auto(Depth) depth = depth_measure(net);
    json_put(report, "arch", json_string(net_arch(net) == ARCH_AC0 ? "ac0" : "fpga"));
    json_put(report, "gates", json_integer((json_int_t)depth.gates));
    json_put(report, "flip_flops", json_integer(net_port_bits(net, PORT_REGISTER)));
    json_put(report, "depth", json_integer(depth.depth));
    json_put(report, "model", json_string(depth_model(net)));
    if (net_arch(net) == ARCH_AC0)
        json_put(report, "threshold_layers", json_integer(threshold_layers(net)));
    json_put(report, "max_fanin", json_integer(depth.max_fanin));
    put_path(report, net, module, &depth);
    json_put(report, "outputs", port_depths(net, &depth, PORT_OUTPUT));
    json_put(report, "registers", port_depths(net, &depth, PORT_REGISTER));
}
