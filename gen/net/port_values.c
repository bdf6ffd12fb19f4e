#include "net/port_values.h"

#include "base/bits.h"

PortValues *values_new(const Net *net) {
    PortValues *values = g_new0(PortValues, 1);
    values->net = net;
    for (PortKind kind = PORT_INPUT; kind <= PORT_OUTPUT; kind++) {
        values->count[kind] = (net_port_bits(net, kind) + 31) / 32;
        values->words[kind] = g_new0(uint32_t, values->count[kind]);
    }
    return values;
}

static size_t bytes(const PortValues *values, PortKind kind) {
    return values->count[kind] * sizeof(uint32_t);
}

PortValues *values_copy(const PortValues *values) {
    PortValues *copy = g_memdup2(values, sizeof *values);
    for (PortKind kind = PORT_INPUT; kind <= PORT_OUTPUT; kind++)
        copy->words[kind] = g_memdup2(values->words[kind], bytes(values, kind));
    return copy;
}

void values_free(PortValues *values) {
    g_free(values->words[PORT_INPUT]);
    g_free(values->words[PORT_OUTPUT]);
    g_free(values);
}

void values_zero(PortValues *values) {
    for (PortKind kind = PORT_INPUT; kind <= PORT_OUTPUT; kind++)
        memset(values->words[kind], 0, bytes(values, kind));
}

bool values_same(const PortValues *a, const PortValues *b, PortKind kind) {
    return memcmp(a->words[kind], b->words[kind], bytes(a, kind)) == 0;
}

bool values_bit(const PortValues *values, const Port *port, int bit) {
    unsigned at = port->offset + bit;
    return values->words[port->kind][at / 32] >> at % 32 & 1;
}

void values_set_bit(PortValues *values, const Port *port, int bit, bool value) {
    unsigned at = port->offset + bit;
    uint32_t *word = &values->words[port->kind][at / 32];
    *word = (*word & ~(1U << at % 32)) | (uint32_t)value << at % 32;
}

static uint64_t get_field(const PortValues *values, const Port *port, int start, int width) {
    uint64_t value = 0;
    for (int k = 0; k < width; k++)
        value |= (uint64_t)values_bit(values, port, start + k) << k;
    return value;
}

static void set_field(PortValues *values, const Port *port, int start, int width, uint64_t value) {
    for (int k = 0; k < width; k++)
        values_set_bit(values, port, start + k, value >> k & 1);
}

uint64_t values_get(const PortValues *values, const char *port) {
    const Port *found = net_find_port(values->net, port);
    g_assert(found);
    return get_field(values, found, 0, found->bus.width);
}

void values_set(PortValues *values, const char *port, uint64_t value) {
    const Port *found = net_find_port(values->net, port);
    g_assert(found);
    set_field(values, found, 0, found->bus.width, value);
}

void values_get_words(const PortValues *values, const char *port, int width, uint64_t *words) {
    const Port *found = net_find_port(values->net, port);
    for (int start = 0; start < found->bus.width; start += width)
        *words++ = get_field(values, found, start, width);
}

void values_set_words(PortValues *values, const char *port, int width, const uint64_t *words) {
    const Port *found = net_find_port(values->net, port);
    for (int start = 0; start < found->bus.width; start += width)
        set_field(values, found, start, width, *words++);
}

void values_get_row(const PortValues *values, const char *const *ports, uint64_t *row) {
    for (size_t at = 0; *ports; ports++) {
        const Port *port = net_find_port(values->net, *ports);
        for (int i = 0; i < port->bus.width; i++, at++)
            if (values_bit(values, port, i))
                bits_set(row, at);
    }
}

void values_set_row(PortValues *values, const char *const *ports, const uint64_t *row) {
    for (size_t at = 0; *ports; ports++) {
        const Port *port = net_find_port(values->net, *ports);
        for (int i = 0; i < port->bus.width; i++)
            values_set_bit(values, port, i, bits_test(row, at++));
    }
}

const Port *values_parse_outputs(PortValues *values, const char *bits) {
    int width = net_port_bits(values->net, PORT_OUTPUT);
    g_assert(strlen(bits) == (size_t)width);
    const Port *unknown = NULL;
    net_foreach_port_of (values->net, PORT_OUTPUT, port)
        for (int i = 0; i < port->bus.width; i++) {
            char bit = bits[width - 1 - port->offset - i];
            values_set_bit(values, port, i, bit == '1');
            unknown = bit == '0' || bit == '1' ? unknown : port;
        }
    return unknown;
}

void values_append_hex(GString *text, const PortValues *values, const Port *port, int start,
                       int width) {
    for (int at = (width - 1) / 4 * 4; at >= 0; at -= 4) {
        uint64_t digit = get_field(values, port, start + at, MIN(4, width - at));
        g_string_append_c(text, "0123456789abcdef"[digit]);
    }
}

void values_take(PortValues *values, const PortValues *source) {
    net_foreach_port (values->net, port) {
        const Port *twin = net_find_port(source->net, port->name);
        for (int i = 0; twin && port->kind != PORT_REGISTER && i < port->bus.width; i++)
            values_set_bit(values, port, i, values_bit(source, twin, i));
    }
}
