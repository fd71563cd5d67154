#pragma once

#include <melon/table/formats/document.hpp>
#include <melon/table/reading/recipe.hpp>

#include <cstddef>

namespace melon::table {

/// A column, as far as its file says what it is.
Wanted declared_column(const Layout& layout, std::size_t index);

/// The columns that the options ask for.
Selection select_columns(const Document& document, const DataRequest& request);

/// The columns of a table to predict that answer to those of `training`, in the same order.
Selection match_columns(Document& document, const Recipe& training,
                        std::string_view training_source);

void require_feature_limit(std::size_t features, std::string_view where, std::string_view remedy);

} // namespace melon::table
