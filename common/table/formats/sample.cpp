#include <melon/table/cells/cell.hpp>
#include <melon/table/formats/sample.hpp>
#include <melon/table/refusal.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace melon::table {
namespace {

constexpr std::size_t sample_rows = 100;
constexpr std::size_t sample_bytes = 1 << 18;

/// In a tie the earlier one wins. The last two are the full-width comma alone, and mixed with commas.
constexpr std::array delimiters{Separator{'\t'},     Separator{';'},       Separator{','},
                                Separator{'|'},      Separator{';', "；"}, Separator{'\x1F', "，"},
                                Separator{',', "，"}};

/// The start of the file, past its byte-order mark and Excel's sep= line.
struct Head {
    std::string_view text;
    std::size_t offset = 0;
    std::size_t line = 1;

    void skip(std::size_t bytes) {
        text.remove_prefix(bytes);
        offset += bytes;
    }
};

/// How well a separator splits the sample.
struct Trial {
    Sample sample;
    std::size_t even_rows = 0;     ///< those of the usual width
    std::size_t number_bytes = 0;  ///< how much of those rows reads as numbers
    std::size_t unsplit_cells = 0; ///< those of them that hold several numbers
};

/// Enough for a few lines even of a very wide table.
std::size_t head_size(const Source& source) {
    std::size_t end = 0;
    for (int lines = 0; lines < 8 && end < 8 * sample_bytes; ++lines) {
        end = source.next_line(end);
    }
    return std::max(end, source.next_line(sample_bytes));
}

Sample split(const Head& head, Separator separator) {
    Records records(head.text, separator, head.line);
    std::vector<Row> rows;
    while (records.next() && rows.size() < sample_rows) {
        rows.push_back({{records.cells().begin(), records.cells().end()},
                        records.line(),
                        head.offset + records.offset()});
    }
    return {separator, std::move(rows), records.line(), head.offset + records.offset()};
}

bool holds_several_numbers(std::string_view cell) {
    if (!cell.contains(' ') || !read_cell(cell).is_word()) {
        return false;
    }
    Records parts(cell, Separator{' '});
    return parts.next() && std::ranges::none_of(parts.cells(), [](std::string_view part) {
               return read_cell(part).is_word();
           });
}

Trial try_separator(const Head& head, Separator separator) {
    Trial trial{split(head, separator)};
    const std::vector<Row>& rows = trial.sample.rows;
    const auto is_split = [](const Row& row) { return row.cells.size() > 1; };
    if (rows.empty() ||
        (!is_split(rows.back()) && 2 * std::ranges::count_if(rows, is_split) < std::ssize(rows))) {
        return trial;
    }
    const std::size_t width = usual_width(rows);
    for (const Row& row : rows) {
        if (row.cells.size() == width) {
            ++trial.even_rows;
            for (const std::string& cell : row.cells) {
                trial.number_bytes += read_cell(cell).is_number() ? cell.size() : 0;
                trial.unsplit_cells += holds_several_numbers(cell) ? 1 : 0;
            }
        }
    }
    return trial;
}

/// Decimal commas split rows as evenly as the semicolons between them, but leave fewer numbers.
bool beats(const Trial& a, const Trial& b) {
    const bool about_as_even = 2 * a.even_rows >= b.even_rows && 2 * b.even_rows >= a.even_rows;
    return about_as_even && a.number_bytes != b.number_bytes ? a.number_bytes > b.number_bytes
                                                             : a.even_rows > b.even_rows;
}

/// Cells often hold spaces, so spaces must do clearly better.
bool spaces_beat(const Trial& spaces, const Trial& other) {
    if (other.sample.separator.byte == '\t' && 2 * other.unsplit_cells > other.even_rows) {
        return spaces.even_rows >= other.even_rows;
    }
    if (spaces.even_rows == other.even_rows) {
        return other.number_bytes > 0 && spaces.number_bytes > 2 * other.number_bytes &&
               other.sample.separator.byte == ',';
    }
    if (spaces.number_bytes == other.number_bytes) {
        return spaces.even_rows > 2 * other.even_rows;
    }
    return spaces.even_rows > other.even_rows && spaces.number_bytes > other.number_bytes;
}

Sample split_best(const Head& head) {
    Trial best{split(head, Separator{'\x1F'})}; // a single column
    const std::string_view text = head.text;
    for (const Separator& separator : delimiters) {
        const auto found =
            separator.wide.empty() ? text.find(separator.byte) : text.find(separator.wide);
        if (found != std::string_view::npos) {
            if (Trial trial = try_separator(head, separator); beats(trial, best)) {
                best = std::move(trial);
            }
        }
    }
    Trial spaces = try_separator(head, Separator{' '});
    return std::move(spaces_beat(spaces, best) ? spaces.sample : best.sample);
}

Sample split_head(Head head, std::optional<Separator> separator) {
    if (constexpr std::string_view mark = "\uFEFF"; head.text.starts_with(mark)) {
        head.skip(mark.size());
    }
    const std::string_view first = head.text.substr(0, head.text.find_first_of("\r\n"));
    const std::string_view hint = first.substr(first.starts_with('"') ? 1 : 0);
    if (hint.size() > 4 && (hint.starts_with("sep=") || hint.starts_with("SEP="))) {
        head.skip(first.size());
        if (static_cast<signed char>(hint[4]) > 0 && hint[4] != '"') {
            return split(head, Separator{hint[4]});
        }
    }
    return separator ? split(head, *separator) : split_best(head);
}

} // namespace

Sample take_sample(const Source& source, std::optional<Separator> separator) {
    std::string buffer;
    Sample sample = split_head({source.read(0, head_size(source), buffer)}, separator);
    if (sample.rows.empty() && sample.end_offset < head_size(source)) {
        refuse_unclosed_quote(source.name(), sample.end_line);
    }
    if (sample.rows.empty()) {
        refuse(source.name(), "it is empty. A table has a line per sample");
    }
    return sample;
}

std::size_t usual_width(std::span<const Row> rows) {
    std::map<std::size_t, std::size_t> frequency;
    std::size_t usual = 1;
    for (const Row& row : rows) {
        const std::size_t width = row.cells.size();
        if (width > 1 && ++frequency[width] >= frequency[usual]) {
            usual = width;
        }
    }
    return usual;
}

} // namespace melon::table
