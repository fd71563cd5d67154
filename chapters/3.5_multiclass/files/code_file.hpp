#pragma once

#include <melon/multiclass/codes.hpp>

#include <armadillo>

#include <string>
#include <string_view>
#include <vector>

namespace melon::multiclass {

struct NamedCode {
    std::vector<std::string> classes;
    Code code;
};

/// Reads a code with a line per class: its name, if the lines have names, and then its signs.
/// The rows come back in the order of `classes`; if that is empty, in the order of the text.
/// Throws InputError for a code that is ambiguous or useless, naming `source` and the line.
NamedCode parse_code(std::string_view text, const std::vector<std::string>& classes,
                     std::string_view source = "the code");

/// Likewise from a file, which is protected from being overwritten.
NamedCode read_code(const std::string& file, const std::vector<std::string>& classes);

} // namespace melon::multiclass
