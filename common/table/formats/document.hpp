#pragma once

#include <melon/table/formats/layout.hpp>
#include <melon/table/formats/source.hpp>
#include <melon/table/request.hpp>

#include <span>
#include <string>

// The first stage: the bytes of any format become rows of cells under a header.

namespace melon::table {

struct Document {
    Source source; ///< the cells, as separated text
    Layout layout;
};

/// Knows the format by the content. `expected` are the columns to look for, if another table has
/// told them.
Document open_document(const DataRequest& request, std::span<const std::string> expected = {});

} // namespace melon::table
