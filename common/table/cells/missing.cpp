#include <melon/table/cells/missing.hpp>
#include <melon/table/cells/words.hpp>

#include <algorithm>

namespace melon::table {
namespace {

/// Excel's errors have one shape in every language: #DIV/0!, #NAME?, #WERT!. LibreOffice adds Err:502.
bool is_error_value(std::string_view text) {
    return (text.starts_with('#') && (text.ends_with('!') || text.ends_with('?'))) ||
           text == "#N/A" || (text.starts_with("Err:") && is_digit(text.back()));
}

} // namespace

bool is_missing_text(std::string_view text) {
    static constexpr auto marks = words("?", "？", "n/a", "<na>", "null", "\\n");
    // In another letter case these are sodium and two names.
    static constexpr auto exact_marks = words("", "NA", "NaN", "nan", "NAN", "NaT");
    return is_error_value(text) || is_among(text, marks) ||
           std::ranges::contains(exact_marks, text);
}

bool is_placeholder(std::string_view text) {
    static constexpr auto strokes = words("-", "–", "—", "−", "－", ".", "…", "/");
    const bool is_abbreviation = is_among(text, words("n.a.", "n.a"));
    while (take_front(text, strokes)) {
    }
    return text.empty() || is_abbreviation;
}

bool is_missing_number(std::string_view text) {
    return is_missing_text(text) || is_placeholder(text) ||
           is_among(text, words("na", "none", "∞", "-∞"));
}

MissingMarks::MissingMarks(std::vector<std::string> marks) : marks_(std::move(marks)) {
    for (const std::string& mark : *marks_) {
        if (const Cell cell = read_cell(mark); cell.is_number()) {
            numbers_.push_back(cell.value);
        }
    }
}

bool MissingMarks::in_text(std::string_view text) const {
    if (!marks_) {
        return is_missing_text(text);
    }
    return text.empty() || is_error_value(text) || std::ranges::count(*marks_, text) > 0 ||
           (!numbers_.empty() && std::ranges::count(numbers_, read_cell(text).value) > 0);
}

Cell MissingMarks::corrected(std::string_view text, Cell cell) const {
    if (cell.is_number() ? std::ranges::count(numbers_, cell.value) > 0 : in_text(text)) {
        return {Look::missing};
    }
    return cell;
}

} // namespace melon::table
