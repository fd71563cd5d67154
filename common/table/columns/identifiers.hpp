#pragma once

#include <melon/table/reading/table.hpp>

#include <string_view>

namespace melon::table {

/// What a column's name says of it.
enum class Claim {
    none,
    counter,    ///< "No" or "index", which quantities are called too
    identifier, ///< "patient_id" or 学号
    date,       ///< "order_date" or 日期
};

Claim claim_of(std::string_view typed);

bool counts_up_by_one(const Column& column);
/// Nearly all distinct, that is: an identifier may be typed twice.
bool has_distinct_integers(const Column& column);

/// Whether the column's name says that it is an identifier, and its values bear that out.
bool identifies_by_name(const Table& table, const Column& column);

/// Among the columns that a model does not use: the one with the role of an identifier or with the
/// name of training's, or else the first that is named like one.
std::optional<std::size_t> find_identifier(Table& table, std::span<Column* const> features,
                                           std::string_view of_training = {});
Identifier read_identifier(const Table& table, std::size_t index);

} // namespace melon::table
