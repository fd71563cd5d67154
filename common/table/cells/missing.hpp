#pragma once

#include <melon/table/cells/cell.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace melon::table {

/// Whether the text usually stands for no value, even in a text column.
bool is_missing_text(std::string_view text);

/// "-", ".." or "n.a.": a level in a text column, but no number and no class.
bool is_placeholder(std::string_view text);

bool is_missing_number(std::string_view text);

/// The marks that mean a missing value in one table. An empty cell and a spreadsheet's error always do.
class MissingMarks {
public:
    MissingMarks() = default;
    /// These, in place of the usual ones. Among numbers those still count, as they can be nothing else.
    explicit MissingMarks(std::vector<std::string> marks);

    bool are_usual() const { return !marks_; }
    bool in_text(std::string_view text) const;
    /// What read_cell made of the text, corrected for these marks.
    Cell among_numbers(std::string_view text, Cell cell) const {
        return marks_ ? corrected(text, cell) : cell;
    }

private:
    Cell corrected(std::string_view text, Cell cell) const;

    std::optional<std::vector<std::string>> marks_;
    std::vector<double> numbers_; ///< so that -999 also marks -999.0
};

} // namespace melon::table
