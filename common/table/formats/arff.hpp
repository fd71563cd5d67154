#pragma once

#include <melon/table/formats/document.hpp>

// Weka's ARFF, dense or sparse, and KEEL's variant of it.

namespace melon::table {

bool is_arff(const Source& source);
Document read_arff(const Source& source);

} // namespace melon::table
