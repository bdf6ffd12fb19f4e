/* The exported threshold network, evaluated from its text, is the netlist. */
#include "emit/formats.h"
#include "net/eval.h"
#include "support.h"

static void fire(const json_t *layer, int number, int *value, int *made) {
    for (size_t n = 0; n < json_array_size(layer); n++) {
        const json_t *neuron = json_array_get(layer, n),
                     *inputs = json_object_get(neuron, "inputs");
        json_int_t sum = 0, threshold = json_integer_at(neuron, "threshold");
        for (size_t i = 0; i < json_array_size(inputs); i++) {
            const json_t *input = json_array_get(inputs, i);
            json_int_t from = json_integer_at(input, "from"),
                       weight = json_integer_at(input, "weight");
            g_assert_true((weight | threshold) >> 1 == 0 && made[from] > 0 && made[from] < number);
            sum += weight * (value[from] ^ json_is_true(json_object_get(input, "negated")));
        }
        value[json_integer_at(neuron, "id")] = sum >= threshold;
        made[json_integer_at(neuron, "id")] = number;
    }
}

static json_int_t id_of(const json_t *network, const Port *port, int bit) {
    const json_t *ports = json_object_get(network, port->kind == PORT_INPUT ? "inputs" : "outputs");
    return json_integer_value(json_array_get(json_object_get(ports, port->name), bit));
}

static void agrees(gconstpointer circuit) {
    g_autofree char *words =
        g_strconcat("nim --heaps 5 --bits 3 --arch ac0 --circuit ", circuit, NULL);
    g_autoptr(Core) core = core_from_words(words);
    const Net *net = core->circuit.gates;
    g_autoptr(GString) text = threshold_emit(net, "core", "");
    g_autoptr(json_t) network = json_loads(text->str, 0, NULL);
    const json_t *layers = json_object_get(network, "layers");
    g_assert_cmpuint(json_array_size(layers), ==, threshold_layers(net));
    g_autoptr(Cases) cases = contract_cases(core->contract, 0, 200, 1);
    for (size_t c = 0; c < cases->count; c++) {
        g_autofree int *value = g_new0(int, 2 * net_size(net)),
                       *made = g_new0(int, 2 * net_size(net));
        PortValues values = cases_at(cases, c);
        values.net = net;
        values_evaluate(&values);
        value[1] = 1;
        net_foreach_port_of (net, PORT_INPUT, port)
            for (int i = 0; i < port->bus.width; i++) {
                value[id_of(network, port, i)] = values_bit(&values, port, i);
                made[id_of(network, port, i)] = 1;
            }
        for (size_t k = 0; k < json_array_size(layers); k++)
            fire(json_array_get(layers, k), (int)k + 2, value, made);
        net_foreach_port_of (net, PORT_OUTPUT, port)
            for (int i = 0; i < port->bus.width; i++)
                g_assert_cmpint(value[id_of(network, port, i)], ==, values_bit(&values, port, i));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/threshold/policy", "policy", agrees);
    g_test_add_data_func("/threshold/readout", "readout", agrees);
    g_test_add_data_func("/threshold/restore", "restore", agrees);
    g_test_add_data_func("/threshold/tick", "tick", agrees);
    return g_test_run();
}
