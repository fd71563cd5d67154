#pragma once

#include <stdexcept>

namespace melon {

/// A fault in the reader's data or options. The message says where it is and what to do about it.
/// It names a setting between backticks, as in `fill_missing`; the programs put their option there.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace melon
