#include "games/stored_report.h"

#include "emit/verilog.h"
#include "games/finish.h"
#include "hdl/mapped.h"
#include "net/rewrite.h"
#include "pass/expand.h"

static Bus zeros(Net *net, int width) {
    return (Bus){net_alloc(net, width * sizeof(Wire)), width, 0};
}

/* The core's ports, and the pipeline's registers at the widths that the file declares. */
static Net *pipelined_ports(const Core *core, const char *text) {
    Net *net = net_new(net_arch(core->gates));
    for (int p = 0; p < net_port_count(core->gates); p++) {
        const Port *port = net_port(core->gates, p);
        if (port->kind == PORT_INPUT)
            net_input(net, port->name, port->scalar ? SCALAR : port->bus.width);
        else if (port->scalar)
            net_output_bit(net, port->name, WIRE_0);
        else
            net_output(net, port->name, zeros(net, port->bus.width));
    }
    for (int stage = 1; stage <= core->latency; stage++) {
        g_autofree char *name = g_strdup_printf("stage%d", stage);
        g_autofree char *pattern = g_strdup_printf("\\breg \\[(\\d{1,6}):0\\] %s;", name);
        g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, text, 0, &match))
            continue;
        g_autofree char *top = g_match_info_fetch(match, 1);
        net_set_next(net, name, net_register(net, name, (int)g_ascii_strtoll(top, NULL, 10) + 1));
    }
    return net;
}

static bool is_as_built(const Core *core, const char *text) {
    g_autoptr(GString) built = core_verilog(core);
    g_autofree char *expected = verilog_body(built->str), *found = verilog_body(text);
    return g_str_equal(expected, found);
}

/* A gate of one or two inputs reads as a LUT. A wider gate is known only in an unchanged file. */
static Net *read_netlist(const Core *core, bool mapped, const char *text, GError **error) {
    if (!mapped && is_as_built(core, text))
        return rewrite_net(core_emitted(core));
    g_autoptr(Net) ports = core->latency ? pipelined_ports(core, text) : NULL;
    g_autoptr(Net) luts = mapped_read(text, core->target, ports ? ports : core->gates, "", error);
    return !luts || mapped ? g_steal_pointer(&luts) : expand_luts(luts);
}

json_t *stored_report(const Request *request, const Core *core, const char *text,
                      GError **unmeasured) {
    g_assert(core->stored && !core->mapped);
    bool mapped = wants_mapping(request->options);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Net) net = read_netlist(core, mapped, text, &cause);
    if (!net) {
        g_assert(cause);
        fail_input(unmeasured,
                   "%s is not measured, as it is not laid out as this command writes it (%s); "
                   "`plygate depth` measures any Verilog",
                   core->stored, cause->message);
        json_t *report = json_pack("{s:s, s:s}", "module", core->module, "command", core->command);
        json_object_update(report, core->facts);
        return report;
    }
    Core found = *core;
    found.emitted = net;
    found.mapped = mapped;
    if (mapped)
        describe_mapping(request, &found);
    return core_report(&found);
}
