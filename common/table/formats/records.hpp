#pragma once

#include <melon/table/cells/cell.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace melon::table {

struct Separator {
    char byte = ',';            ///< a space stands for any run of spaces and tabs
    std::string_view wide = {}; ///< a full-width character that separates as `byte` does
    bool skips_rules = true;    ///< between bars, a line of dashes is Markdown's rule and no record
    std::size_t least_cells = 0; ///< a workbook leaves out the empty cells at the end of a row
};

/// Splits text into records, and those into trimmed cells, passing over blank ones. A record is one
/// line unless a quoted cell has line breaks. libcsv splits the lines that hold a quote.
class Records {
public:
    Records(std::string_view text, Separator separator, std::size_t first_line = 1);
    ~Records();
    Records(const Records&) = delete;
    Records& operator=(const Records&) = delete;

    /// Moves to the next record. False at the end of the text, or at a quote that does not close.
    bool next();
    /// Likewise, but sooner, as it need not find the cells.
    bool skip() { return advance(false); }

    /// They last until the next move.
    std::span<const std::string_view> cells() const { return cells_; }
    /// read_cell of cell k, which splitting has as a rule read already.
    Cell read(std::size_t k, char decimal_mark) const {
        const bool is_known = k < numbers_.size() && numbers_[k].is_number() && decimal_mark == '.';
        return is_known ? numbers_[k] : read_cell(cells_[k], decimal_mark);
    }
    /// Where the record starts; after the last one, where reading stopped.
    std::size_t line() const { return line_; }
    std::size_t offset() const { return offset_; }
    bool at_unclosed_quote() const { return offset_ < text_.size(); }

private:
    class QuoteParser;

    bool advance(bool want_cells);
    std::size_t find(char c, std::size_t& known) const;
    std::string_view take_line();
    std::string_view unified(std::string_view line, bool is_quoted);
    bool is_blank(std::string_view line) const;
    bool surely_closed(std::string_view line) const;
    void split_plain(std::string_view line);
    bool split_quoted(std::string_view line);

    std::string_view text_;
    Separator separator_;
    std::size_t offset_ = 0;
    std::size_t line_;
    std::size_t cursor_ = 0;
    std::size_t cursor_line_;
    std::size_t next_feed_;
    std::size_t next_return_;
    std::size_t next_quote_;
    std::string unified_;
    std::vector<std::string_view> cells_;
    std::vector<Cell> numbers_; ///< of the cells, unless their line has a quote
    std::unique_ptr<QuoteParser> quotes_;
};

/// The text as a cell in quotes.
std::string in_quotes(std::string_view text);

[[noreturn]] void refuse_unclosed_quote(std::string_view source, std::size_t line);

} // namespace melon::table
