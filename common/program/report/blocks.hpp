#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

// What a report is made of. The terminal, the JSON, Markdown and the book each lay these out.

namespace melon {

using Row = std::vector<std::string>;

namespace block {

struct Title {
    std::string text;
};

/// Begins a step. Its name is what the book and scripts refer to, so the title is free to change.
struct Step {
    std::string name;
    std::string title;
};

struct Paragraph {
    std::string text;
    bool is_notice = false;
};

/// A named value: one cell, or the cells of a matrix.
struct Quantity {
    std::string equation; ///< "3.7", or empty
    std::string name;
    std::vector<Row> cells;
};

struct Table {
    Row header;
    std::vector<Row> rows;
    std::size_t more_rows = 0; ///< counted and not shown

    /// Whether column j holds only numbers, which are aligned right.
    bool is_numeric(std::size_t j) const;
};

using Any = std::variant<Title, Step, Paragraph, Quantity, Table>;

inline bool is_heading(const Any& any) {
    return std::holds_alternative<Step>(any) || std::holds_alternative<Title>(any);
}

} // namespace block
} // namespace melon
