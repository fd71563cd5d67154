#pragma once

#include <melon/table/formats/document.hpp>

// LIBSVM's format: a label, then index:value for each feature that is not zero.

namespace melon::table {

bool is_libsvm(const Source& source);

/// Feature 3 is called x3, and the target comes last. The `expected` columns are there even if they
/// are zero throughout.
Document read_libsvm(const Source& source, std::span<const std::string> expected);

} // namespace melon::table
