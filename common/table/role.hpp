#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace melon {

/// What a column is to the model.
enum class Role : std::uint8_t {
    target,
    number,
    levels,
    ordered,
    identifier,
    date,
    name,
    row_weight,
    ignored
};

/// The role that one column of a file was given, and why.
struct ColumnRole {
    std::string name;
    Role role = Role::ignored;
    std::string reason = {};
    bool is_used = false;
    bool has_only_numbers = false;
    std::optional<std::string> baseline = {}; ///< the level that has no feature of its own
};

} // namespace melon
