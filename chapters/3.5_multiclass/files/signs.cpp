#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/base/text.hpp>
#include <melon/multiclass/files/signs.hpp>
#include <melon/table/cells/spelling.hpp>
#include <melon/table/cells/words.hpp>
#include <melon/table/formats/encoding.hpp>
#include <melon/table/formats/records.hpp>
#include <melon/table/formats/row.hpp>
#include <melon/table/refusal.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace melon::multiclass {
namespace {

using namespace table;

using SignLines = std::vector<Row>;
using Names = std::vector<std::string>;

constexpr std::size_t most_title_lines = 20;

/// One sign for "+" or "[-1.0", several for "+-0", and none if the cell is anything else.
std::vector<double> signs_in(std::string_view cell) {
    std::string text(cell);
    for (const auto& [typed, plain] : {std::pair("−", "-"), {"–", "-"}, {"－", "-"}, {"＋", "+"}}) {
        boost::replace_all(text, typed, plain);
    }
    std::erase_if(text, [](char c) { return c == '[' || c == ']' || c == '(' || c == ')'; });
    text = std::string(trimmed(text));
    if (text.find_first_not_of("-0+ ") != std::string::npos || text == "+0" || text == "-0") {
        const double number = read_cell(text).value;
        return number == 0 || std::abs(number) == 1 ? std::vector{number + 0.0}
                                                    : std::vector<double>();
    }
    std::erase(text, ' ');
    std::vector<double> signs(text.size());
    std::ranges::transform(text, signs.begin(), [](char c) {
        return static_cast<double>(std::string_view("-0+").find(c)) - 1;
    });
    return signs;
}

bool is_sign(const std::string& cell) {
    return !signs_in(cell).empty();
}

/// Markdown's line of dashes, which only its place or its long dashes tell from a row of minus signs.
bool is_rule(const Names& cells, const SignLines& above) {
    const auto is_dashes = [](const std::string& cell) {
        return cell.find_first_not_of("-:") == std::string::npos;
    };
    const bool follows_header = !above.empty() && !is_sign(above.back().cells.back());
    return std::ranges::all_of(cells, is_dashes) &&
           (follows_header || (cells.size() > 1 && cells.back().size() > 1));
}

/// At most `most` lines, without comments, lone brackets and the bars of a Markdown table.
SignLines sign_lines(std::string_view text, Separator separator, std::size_t most,
                     std::string_view source) {
    SignLines lines;
    Records records(text, separator);
    while (lines.size() < most && records.next()) {
        Names cells(records.cells().begin(), records.cells().end());
        const bool bars = separator.byte == '|';
        std::erase_if(cells, [](const std::string& cell) {
            return !cell.empty() && cell.find_first_not_of("[]()") == std::string::npos;
        });
        while (!cells.empty() && cells.back().empty()) {
            cells.pop_back();
        }
        if (bars && !cells.empty() && cells.front().empty()) {
            cells.erase(cells.begin());
        }
        const bool ignored = cells.empty() || cells.front() == "#" ||
                             cells.front().starts_with("# ") || (bars && is_rule(cells, lines));
        if (!ignored) {
            lines.push_back({std::move(cells), records.line(), records.offset()});
        }
    }
    if (lines.size() < most && !source.empty() && records.at_unclosed_quote()) {
        refuse_unclosed_quote(source, records.line());
    }
    return lines;
}

/// The one that finds the most signs in the first lines.
Separator separator_of(std::string_view text) {
    const std::array<Separator, 7> separators{
        {{',', "，"}, {';'}, {'\t'}, {'|', {}, false}, {',', "、"}, {':', "："}, {' '}}};
    std::array<std::size_t, separators.size()> found{};
    for (std::size_t i = 0; i < separators.size(); ++i) {
        for (const Row& line : sign_lines(text, separators[i], 2 * most_title_lines, {})) {
            for (const std::string& cell : line.cells) {
                found[i] += signs_in(cell).size();
            }
        }
    }
    return separators[static_cast<std::size_t>(std::ranges::max_element(found) - found.begin())];
}

/// 0, 1, 2, ... or 1, 2, 3, ...
bool count_up(std::span<const std::string> cells) {
    const auto from = [&](std::size_t n) {
        return std::ranges::all_of(
            cells, [&](const std::string& cell) { return cell == std::to_string(n++); });
    };
    return !cells.empty() && (from(0) || from(1));
}

/// Removes titles and a header, and returns the header's cells.
Names take_header(SignLines& lines, std::size_t classes) {
    Names header;
    while (!lines.empty()) {
        const Names& cells = lines.front().cells;
        const bool numbers = count_up(cells) || count_up(std::span(cells).subspan(1));
        const bool spare = !is_sign(cells.back()) || cells.front().empty() ||
                           (classes > 0 && lines.size() > classes);
        if (std::ranges::any_of(cells, is_sign) && !(numbers && spare)) {
            break;
        }
        header = cells;
        lines.erase(lines.begin());
    }
    return header;
}

/// Removes the lines' first cells and returns them, if they are names or row numbers.
Names take_names(SignLines& lines, const Names& header, const Names& classes,
                 std::string_view source) {
    Names first;
    for (const Row& line : lines) {
        first.push_back(line.cells.front());
    }
    const auto signs = static_cast<std::size_t>(std::ranges::count_if(first, is_sign));
    const bool distinct = std::set(first.begin(), first.end()).size() == first.size();
    const bool are_classes = std::ranges::is_permutation(first, classes);
    const bool headed =
        !header.empty() && (header[0].empty() || match({"class", "类别"}, header[0], ""));
    const auto has = [&](double sign) {
        return std::ranges::count(first, std::vector{sign}, signs_in) > 0;
    };
    if (are_classes && signs == first.size() && has(+1) && has(-1) && !headed) {
        refuse(place(source, lines[0].line),
               "the first column may hold the classes or their signs. Put the classes first, under "
               "a header that starts with \"class\"");
    }
    if (!are_classes && !count_up(first) && 2 * signs >= first.size() &&
        (signs == first.size() || !distinct)) {
        return {};
    }
    for (std::size_t k = 0; k < lines.size(); ++k) {
        Names& cells = lines[k].cells;
        cells.erase(cells.begin());
        if (first[k].ends_with(':') && !are_classes) {
            first[k].pop_back();
        }
    }
    return count_up(first) && !are_classes && !classes.empty() ? Names() : first;
}

arma::rowvec signs_of(const Names& cells, const std::string& where) {
    if (cells.empty()) {
        refuse(where, "it has a name and no signs. Follow the name with +, - and 0");
    }
    std::vector<double> word;
    for (const std::string& cell : cells) {
        const std::vector<double> signs = signs_in(cell);
        if (signs.empty()) {
            refuse(where,
                   fmt::format(
                       "{} is not a sign. Write +, - and 0, or 1, -1 and 0. A class's name goes "
                       "first on its line, in quotes if it holds the separator",
                       cell.empty() ? "an empty cell" : cited(cell)));
        }
        word.insert(word.end(), signs.begin(), signs.end());
    }
    if (word.size() > limits::code_columns) {
        refuse(where, fmt::format("its {} signs are past the limit of {} code columns. Shorten it",
                                  grouped(word.size()), grouped(limits::code_columns)));
    }
    return arma::conv_to<arma::rowvec>::from(word);
}

arma::mat matrix_of(const SignLines& lines, std::string_view source) {
    arma::mat M(lines.size(), signs_of(lines[0].cells, place(source, lines[0].line)).n_elem);
    for (arma::uword k = 0; k < M.n_rows; ++k) {
        const arma::rowvec word = signs_of(lines[k].cells, place(source, lines[k].line));
        if (word.n_elem != M.n_cols) {
            refuse(place(source, lines[k].line),
                   fmt::format(
                       "it has {}, but line {} has {}. Give every class a sign in every column",
                       counted(word.n_elem, "sign"), lines[0].line, M.n_cols));
        }
        M.row(k) = word;
    }
    return M;
}

} // namespace

SignTable read_signs(std::string_view text, const Names& classes, std::string_view source) {
    if (!is_utf8(text)) {
        refuse(source, "the text is not UTF-8. Save it as UTF-8");
    }
    limits::require_memory(8.0 * static_cast<double>(text.size()), "reading the code");
    SignLines lines =
        sign_lines(text, separator_of(text), limits::classes + most_title_lines, source);
    const bool cut_short = lines.size() == limits::classes + most_title_lines;
    const Names header = take_header(lines, classes.size());
    if (cut_short || lines.size() > limits::classes) {
        refuse(source,
               "it has more lines than the limit of 1,000 classes. Give a line for each class");
    }
    if (lines.size() < 2 || (!classes.empty() && lines.size() != classes.size())) {
        refuse(source,
               fmt::format("it has {} of signs, for {} classes. Give a line for each class and a "
                           "column for each classifier",
                           counted(lines.size(), "line"),
                           classes.empty() ? "at least 2" : std::to_string(classes.size())));
    }
    Names names = take_names(lines, header, classes, source);
    std::vector<std::size_t> numbers(lines.size());
    std::ranges::transform(lines, numbers.begin(), &Row::line);
    return {matrix_of(lines, source), std::move(names), std::move(numbers)};
}

arma::vec read_word(std::string_view text) {
    const SignLines lines = sign_lines(text, separator_of(text), 2, "the word");
    if (lines.size() != 1) {
        throw InputError("give one sign for each classifier, as in +,-,+");
    }
    return signs_of(lines[0].cells, "the word").t();
}

} // namespace melon::multiclass
