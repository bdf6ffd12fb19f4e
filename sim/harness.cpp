// Runs a verilated core over a file of inputs, and writes its outputs to another.
//
//     harness INPUTS OUTPUTS INPUT_WORDS OUTPUT_WORDS CLOCKS LAG
//
// Each record is so many 32-bit words. The core sits in a wrapper with the ports `clk`, `in` and
// `out`, the last two over 64 bits wide so that Verilator makes them arrays of such words.
// Each record of inputs gets CLOCKS whole clock cycles, and its answer comes LAG records later.
#include "Vcosim.h"

#include <cstdint>
#include <fstream>
#include <limits>
#include <memory>
#include <string>

int main(int argc, char **argv) {
    if (argc != 7)
        return 2;
    std::ifstream inputs(argv[1], std::ios::binary);
    std::ofstream outputs(argv[2], std::ios::binary);
    const std::streamsize word = sizeof(std::uint32_t);
    const std::streamsize input_bytes = word * std::stol(argv[3]);
    const std::streamsize output_bytes = word * std::stol(argv[4]);
    const long clocks = std::stol(argv[5]);
    long early = std::stol(argv[6]), late = early;

    // As in Icarus, the core's own $error decides nothing. If it ends the simulation, the file of
    // outputs stays short.
    Verilated::errorLimit(std::numeric_limits<int>::max());
    Verilated::fatalOnError(false);
    const auto core = std::make_unique<Vcosim>();
    while (inputs.read(reinterpret_cast<char *>(&core->in[0]), input_bytes) || late-- > 0) {
        core->clk = 0;
        core->eval();
        for (long edge = 1; edge <= 2 * clocks; edge++) {
            core->clk = edge % 2;
            core->eval();
        }
        if (Verilated::gotFinish())
            break;
        if (early-- <= 0)
            outputs.write(reinterpret_cast<const char *>(&core->out[0]), output_bytes);
    }
    core->final();
    return outputs.flush() ? 0 : 1;
}
