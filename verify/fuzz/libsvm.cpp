// An input is a LIBSVM file, after its first line.

#include "trial.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    try_table("1 1:1\n" + std::string(bytes, bytes + size));
    return 0;
}
