#pragma once

#include <melon/table/formats/source.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace melon::table {

/// The cells of another format, written out as a comma-separated table so that one reader serves
/// every format. Each row stands on the line that it has in its file.
class Transcript {
public:
    explicit Transcript(const Source& original) : text_(original.empty_like()) {}

    /// Lines must come in order.
    void start_row(std::size_t line);
    void add(std::string_view cell);
    std::size_t size() const { return text_.size() + pending_.size(); }
    Source finish();

private:
    Source text_;
    std::string pending_;
    std::size_t line_ = 1;
    bool is_first_cell_ = true;
};

} // namespace melon::table
