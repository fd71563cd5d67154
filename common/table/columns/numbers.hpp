#pragma once

#include <melon/table/reading/table.hpp>

#include <span>

namespace melon::table {

/// Refuses words in these columns of numbers, and cells of an uncertain decimal mark or unit.
void require_numbers(const Table& table, std::span<Column* const> columns);

/// Refuses a numeric column whose largest magnitude is past the limits, and returns those magnitudes.
arma::vec require_magnitudes(const Table& table, std::span<Column* const> columns);

} // namespace melon::table
