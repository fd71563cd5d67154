#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace melon::verify {

/// What the pages show that reads like a command, but that nothing runs.
inline constexpr auto unrun_commands = std::to_array<std::string_view>({
    "wsl --install -d Debian",               // needs Windows
    "npm install -g katex",                  // for macOS and Fedora; Debian has a package
    ".ci/run",                               // is what runs the rest
    "gnuplot NAME.gp",                       // a pattern; its page runs one with a real name
    "melon-3-exercises [3.1 … 3.10]",        // a pattern; the exercises' page runs one
    "melon-3.3-logistic-regression --check", // names an option; the manual gives it values
    "melon-3.4-lda --check",                 // likewise
    "not LABEL",                             // the name of a class
});

inline bool is_excepted(std::string_view command) {
    return std::ranges::count(unrun_commands, command) > 0;
}

} // namespace melon::verify
