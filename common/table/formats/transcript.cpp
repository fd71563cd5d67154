#include <melon/table/formats/records.hpp>
#include <melon/table/formats/transcript.hpp>

#include <algorithm>
#include <utility>

namespace melon::table {

void Transcript::start_row(std::size_t line) {
    pending_.append(line - std::exchange(line_, line), '\n');
    is_first_cell_ = true;
}

void Transcript::add(std::string_view cell) {
    if (!std::exchange(is_first_cell_, false)) {
        pending_ += ',';
    }
    const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' '; };
    if (std::ranges::none_of(cell, [&](char c) { return c == ',' || c == '"' || is_control(c); })) {
        pending_ += cell;
    } else {
        std::string on_one_line(cell);
        std::ranges::replace_if(on_one_line, is_control, ' ');
        pending_ += in_quotes(on_one_line);
    }
    if (constexpr std::size_t batch = 1 << 16; pending_.size() > batch) {
        text_.append(pending_);
        pending_.clear();
    }
}

Source Transcript::finish() {
    text_.append(pending_);
    return std::move(text_);
}

} // namespace melon::table
