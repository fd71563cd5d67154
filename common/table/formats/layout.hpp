#pragma once

#include <melon/table/cells/missing.hpp>
#include <melon/table/formats/sample.hpp>
#include <melon/table/request.hpp>
#include <melon/table/role.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace melon::table {

/// Where the table stands in its file, and what its columns are called.
struct Layout {
    Sample body; ///< the first rows of data
    bool has_title = false;
    bool has_header = false;
    std::vector<std::string> names = {}; ///< distinct, and none is empty
    std::vector<bool> unnamed = {};      ///< the header's cell was empty
    std::size_t first_column = 0;        ///< a table in a spreadsheet may have empty ones before it
    bool separator_is_guessed = false;
    std::optional<char> decimal_mark = {}; ///< for the cells that leave it open
    MissingMarks missing = {};
    std::vector<std::optional<Role>> declared = {}; ///< by the file; empty if it declares nothing
    std::optional<std::size_t> target = {};         ///< likewise
    std::vector<std::string> notes = {};
    std::vector<std::string> warnings = {};
};

/// Finds the title rows and the header. `expected` are names that make a row the
/// header, if another table has told them.
Layout find_layout(const Source& source, Sample sample, Header header,
                   std::span<const std::string> expected = {});

/// For a transcript without a header, whose format has named the columns and marked every gap.
Layout declared_layout(const Source& source, const Row& header);

[[noreturn]] void refuse_ragged(const Source& source, const Layout& layout, const Records& row);
[[noreturn]] void refuse_bytes(const Source& source, std::string_view where);

} // namespace melon::table
