#include <melon/table/cells/words.hpp>
#include <melon/table/formats/encoding.hpp>
#include <melon/table/formats/header.hpp>
#include <melon/table/formats/layout.hpp>
#include <melon/table/formats/titles.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace melon::table {
namespace {

std::size_t table_width(std::span<const Row> rows) {
    const std::size_t usual = usual_width(rows);
    std::size_t width = 1;
    for (const Row& row : rows) {
        width = row.cells.size() == usual ? std::max(width, filled_length(row)) : width;
    }
    return width;
}

/// R's write.table gives the row names no cell in the header. Between commas, a column of decimal
/// commas looks the same, so there the names must be quoted or count the rows.
void add_cell_for_row_names(const Source& source, Sample& sample, std::size_t width) {
    Row& first = sample.rows.front();
    const std::span body = std::span(sample.rows).subspan(1);
    if (filled_length(first) + 1 != width || first.cells.size() >= width || has_number(first) ||
        body.size() < 2 || !identifies_rows(body, 0)) {
        return;
    }
    std::string buffer;
    const bool quoted = source.read(body[0].offset, body[0].offset + 1, buffer) == "\"";
    const bool counts =
        body[0].cells[0] == "1" && body.back().cells[0] == std::to_string(body.size());
    if (sample.separator.byte != ',' || quoted || counts) {
        first.cells.insert(first.cells.begin(), "");
    }
}

Verdict decide_header(std::span<const Row> rows, std::size_t width, Header header,
                      std::span<const std::string> expected) {
    if (header != Header::no && !expected.empty()) {
        const bool is_header =
            names_columns(rows.front(), expected) || starts_with_header(rows, width);
        const bool has_word = !has_only_numbers(rows.front());
        return {is_header, !is_header || has_word || header == Header::yes};
    }
    return header == Header::automatic ? judge_header(rows, width)
                                       : Verdict{header == Header::yes, true};
}

void name_columns(const Source& source, const Row& header, Layout& layout) {
    std::unordered_map<std::string, std::size_t> uses;
    std::vector<std::string> renamed;
    for (std::size_t j = 0; j < layout.names.size(); ++j) {
        const std::string_view cell = header.cells[j];
        const bool is_quoted = cell.size() > 2 && cell.starts_with('\'') && cell.ends_with('\'');
        std::string name = as_name(is_quoted ? cell.substr(1, cell.size() - 2) : cell);
        if (!is_utf8(name)) {
            refuse_bytes(source,
                         fmt::format("{}, column {}", place(source.name(), header.line), j + 1));
        }
        std::ranges::replace(name, '\n', ' ');
        layout.unnamed[j] = name.empty();
        const std::string stem = name.empty() ? layout.names[j] : name;
        for (name = stem; !uses.try_emplace(name, 1).second;) {
            name = fmt::format("{}.{}", stem, ++uses[stem]);
        }
        if (name != stem && !layout.unnamed[j]) {
            renamed.push_back(name);
        }
        layout.names[j] = name;
    }
    if (!renamed.empty()) {
        layout.warnings.push_back(fmt::format("{} repeats column names, so the later columns are "
                                              "called {}",
                                              source.name(), cited(renamed)));
    }
}

std::string assumption(const Source& source, const Row& first, bool is_header) {
    return fmt::format("the types in {} do not tell whether it names the columns, so it was taken "
                       "for {}. Say which with `header` yes or `header` no",
                       place(source.name(), first.line),
                       is_header ? "the header" : "a row of data");
}

} // namespace

Layout find_layout(const Source& source, Sample sample, Header header,
                   std::span<const std::string> expected) {
    Layout layout{std::move(sample)};
    std::vector<Row>& rows = layout.body.rows;
    const std::size_t width = table_width(rows);
    if (const std::size_t titles = count_rows_above(rows, width); titles > 0) {
        layout.has_title = true;
        layout.notes.push_back(
            fmt::format("The table starts on {}; the text above it is taken for a title.",
                        place(source.name(), rows[titles].line)));
        rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(titles));
    }
    add_cell_for_row_names(source, layout.body, width);

    for (std::size_t j = 0; j < width; ++j) {
        layout.names.push_back(fmt::format("x{}", j + 1));
    }
    layout.unnamed.resize(width);
    const auto has_first_cell = [&](const Row& row) {
        return layout.first_column < row.cells.size() && !row.cells[layout.first_column].empty();
    };
    while (layout.first_column + 1 < width && std::ranges::none_of(rows, has_first_cell)) {
        ++layout.first_column;
    }
    const Verdict verdict = decide_header(rows, width, header, expected);
    if (!verdict.is_certain) {
        layout.warnings.push_back(assumption(source, rows.front(), verdict.is_header));
    }
    layout.has_header = verdict.is_header;
    if (layout.has_header) {
        // The header is the authority on the width, so a row that differs from it is the ragged one.
        const std::size_t named =
            fits(rows.front().cells, width) ? width : filled_length(rows.front());
        layout.names.resize(std::max<std::size_t>(named, 1), "x");
        layout.unnamed.resize(layout.names.size());
        name_columns(source, rows.front(), layout);
        rows.erase(rows.begin());
    }
    return layout;
}

Layout declared_layout(const Source& source, const Row& header) {
    Layout layout{.body = take_sample(source, Separator{}),
                  .has_header = true,
                  .names = std::vector<std::string>(header.cells.size(), "x"),
                  .unnamed = std::vector<bool>(header.cells.size()),
                  .decimal_mark = '.',
                  .missing = MissingMarks(std::vector<std::string>())};
    name_columns(source, header, layout);
    return layout;
}

void refuse_ragged(const Source& source, const Layout& layout, const Records& row) {
    const std::vector<std::string>& names = layout.names;
    const std::size_t cells = row.cells().size();
    const std::string fault =
        cells < names.size()
            ? fmt::format("it ends before column {}. Complete it or remove it", cited(names[cells]))
            : fmt::format("it goes on after column {}. Remove the rest, or put quotes around a "
                          "cell that holds the separator",
                          cited(names.back()));
    refuse(place(source.name(), row.line()),
           fmt::format("this row has {} and the table has {}: {}{}", counted(cells, "cell"),
                       counted(names.size(), "column"), fault,
                       layout.separator_is_guessed
                           ? ". If the rows were split in the wrong places, give `separator`"
                           : ""));
}

void refuse_bytes(const Source& source, std::string_view where) {
    refuse(where,
           fmt::format("these bytes are not {}. Give `encoding` gbk for a file from Chinese Excel, "
                       "or `encoding` windows-1252 for a Western one, or save it as CSV UTF-8",
                       source.encoding()));
}

} // namespace melon::table
