#pragma once

#include <melon/table/formats/package.hpp>
#include <melon/table/formats/source.hpp>

#include <cstddef>
#include <string>
#include <vector>

// One sheet of an .xlsx workbook (ECMA-376, part 1, section 18).

namespace melon::table {

/// What a workbook's cells refer to.
struct SharedParts {
    std::vector<std::string> strings;
    std::vector<bool> style_is_date;
    bool counts_from_1904 = false;

    void read_strings(Package& package, const std::string& part);
    void read_styles(Package& package, const std::string& part);
};

struct Sheet {
    Source cells;
    std::size_t width = 0;
    std::size_t rows_of_several_cells = 0;
};

Sheet read_sheet(const Source& source, Package& package, const std::string& part,
                 const SharedParts& shared);

} // namespace melon::table
