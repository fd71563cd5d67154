#pragma once

#include <melon/table/reading/table.hpp>

#include <optional>
#include <string>
#include <vector>

namespace melon::table {

/// Makes gaps of the labels that stand for no class, such as "-".
void blank_placeholders(const Table& table, Column& target);

/// Refuses names, and a word that stands once among numbers.
void require_labels(const Table& table, const Column& target);

/// Keeps the rows of these classes, and those whose class is missing.
void keep_classes(Table& table, const std::vector<std::string>& classes, Dataset& data);

/// The sorted classes of the rows, once it is clear that the column can be classified.
std::vector<std::string> find_classes(const Table& table, const Column& target);

/// The rows' indices into the classes of `data`.
arma::uvec take_labels(Table& table, std::string_view source, Dataset& data);

/// Of two classes, the one that their labels call positive.
std::optional<arma::uword> positive_by_labels(const std::vector<std::string>& classes);

} // namespace melon::table
