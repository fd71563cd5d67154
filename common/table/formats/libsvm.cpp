#include <melon/base/limits.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/formats/libsvm.hpp>
#include <melon/table/formats/transcript.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace melon::table {
namespace {

std::string_view take_token(std::string_view& text) {
    const std::string_view token(
        text.begin(), std::ranges::find_if(text, [](char c) { return c == ' ' || c == '\t'; }));
    text = trimmed(text.substr(token.size()));
    return token;
}

std::optional<std::size_t> index_from(std::string_view digits) {
    std::size_t index = 0;
    const auto [stop, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    return stop == digits.data() + digits.size() && fault == std::errc() ? std::optional(index)
                                                                         : std::nullopt;
}

struct SparseRow {
    std::string_view label; ///< empty on a line with no row
    std::vector<std::pair<std::size_t, std::string_view>> values;

    /// False if the line is not in the format.
    bool read(std::string_view line) {
        line = trimmed(line.substr(0, line.find('#')));
        label = take_token(line);
        values.clear();
        while (!line.empty()) {
            const std::string_view token = take_token(line);
            const std::size_t colon = token.find(':');
            if (token.starts_with("qid:")) {
                continue;
            }
            const std::optional<std::size_t> index = index_from(token.substr(0, colon));
            if (!index || colon + 1 >= token.size() || colon == std::string_view::npos ||
                (!values.empty() && *index <= values.back().first)) {
                return false;
            }
            values.emplace_back(*index, token.substr(colon + 1));
        }
        return label.empty() || (read_cell(label).is_number() && label.find(',') > label.size());
    }
};

void for_each_row(const Source& source,
                  const std::function<void(const SparseRow&, std::size_t)>& visit) {
    SparseRow row;
    source.for_each_line([&](std::string_view line, std::size_t number) {
        if (!row.read(line)) {
            refuse(place(source.name(), number),
                   "a row of a LIBSVM file is one label and then index:value pairs with rising "
                   "indices, as in \"+1 1:0.5 3:2\". Correct it or remove it");
        }
        if (!row.label.empty()) {
            visit(row, number);
        }
        return true;
    });
}

} // namespace

bool is_libsvm(const Source& source) {
    constexpr std::size_t enough_lines = 20;
    SparseRow row;
    std::size_t rows_with_pairs = 0;
    source.for_each_line([&](std::string_view line, std::size_t number) {
        const bool fits = row.read(line) && std::ranges::all_of(row.values, [](const auto& pair) {
                              return read_cell(pair.second).is_number();
                          });
        rows_with_pairs += fits && !row.values.empty() ? 1 : 0;
        return fits && rows_with_pairs == 0 && number < enough_lines;
    });
    return rows_with_pairs > 0;
}

Document read_libsvm(const Source& source, std::span<const std::string> expected) {
    std::size_t first = 1;
    std::size_t last = 0;
    const auto include = [&](std::size_t index) {
        first = std::min(first, index);
        last = std::max(last, index);
    };
    for (const std::string& name : expected) {
        const auto index = name.starts_with('x') ? index_from(name.substr(1)) : std::nullopt;
        include(std::min(index.value_or(1), limits::features));
    }
    double rows = 0;
    for_each_row(source, [&](const SparseRow& row, std::size_t line) {
        ++rows;
        if (!row.values.empty()) {
            include(row.values.front().first);
            include(row.values.back().first);
        }
        if (last > limits::features) {
            refuse(place(source.name(), line),
                   fmt::format("its index {} is past the limit of {} columns. Save fewer features",
                               last, grouped(limits::features)));
        }
    });
    limits::require_memory(rows * static_cast<double>(last), source.name());

    Transcript cells(source);
    for_each_row(source, [&](const SparseRow& row, std::size_t line) {
        cells.start_row(line);
        auto next = row.values.begin();
        for (std::size_t index = first; index <= last; ++index) {
            cells.add(next != row.values.end() && next->first == index ? (next++)->second : "0");
        }
        cells.add(row.label);
    });
    Row header{};
    for (std::size_t index = first; index <= last; ++index) {
        header.cells.push_back(fmt::format("x{}", index));
    }
    header.cells.emplace_back("label");
    Source text = cells.finish();
    Layout layout = declared_layout(text, header);
    layout.declared.assign(header.cells.size(), Role::number);
    layout.target = header.cells.size() - 1;
    return {std::move(text), std::move(layout)};
}

} // namespace melon::table
