// Runs a verilated search core over a file of positions, and writes its answers to another.
//
//     search_harness POSITIONS ANSWERS INPUT_WORDS OUTPUT_WORDS MOST_CYCLES
//
// Records are 32-bit words. An answer is the outputs, and then the cycle in which `done` rose, or 0
// if it did not. The wrapper's `in` and `out` are over 64 bits wide, so they are arrays of words.
#include "Vcosim.h"

#include <cstdint>
#include <fstream>
#include <memory>
#include <string>

int main(int argc, char **argv) {
    if (argc != 6)
        return 2;
    std::ifstream positions(argv[1], std::ios::binary);
    std::ofstream answers(argv[2], std::ios::binary);
    const std::streamsize word = sizeof(std::uint32_t);
    const unsigned long most_cycles = std::stoul(argv[5]);
    const auto core = std::make_unique<Vcosim>();
    const auto tick = [&core] {
        core->clk = 0;
        core->eval();
        core->clk = 1;
        core->eval();
    };

    core->rst = 1;
    tick();
    core->rst = 0;
    while (positions.read(reinterpret_cast<char *>(&core->in[0]), word * std::stol(argv[3]))) {
        std::uint32_t cycles = 0;
        do {
            core->start = cycles++ == 0;
            tick();
        } while (!core->done && cycles < most_cycles);
        cycles = core->done ? cycles : 0;
        answers.write(reinterpret_cast<const char *>(&core->out[0]), word * std::stol(argv[4]));
        answers.write(reinterpret_cast<const char *>(&cycles), word);
    }
    core->final();
    return answers.flush() ? 0 : 1;
}
