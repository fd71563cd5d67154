// An input is an ARFF or KEEL file, after its first line.

#include "trial.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    try_table("@relation r\n" + std::string(bytes, bytes + size));
    return 0;
}
