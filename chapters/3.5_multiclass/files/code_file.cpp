#include <melon/multiclass/correction.hpp>
#include <melon/multiclass/files/code_file.hpp>
#include <melon/multiclass/files/examples.hpp>
#include <melon/multiclass/files/signs.hpp>
#include <melon/table/cells/spelling.hpp>
#include <melon/table/formats/source.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace melon::multiclass {
namespace {

using Lines = std::vector<std::size_t>;
using Names = std::vector<std::string>;
using table::cited, table::place, table::refuse;

void require_useful(const Code& M, const Lines& lines, std::string_view source) {
    for (arma::uword j = 0; j < M.n_cols; ++j) {
        if (M.col(j).max() <= 0 || M.col(j).min() >= 0) {
            refuse(source, fmt::format("column {} of the signs, on lines {} to {}, has no class on "
                                       "its {} side, so there is nothing to learn. Give it a +1 "
                                       "and a -1; a 0 leaves a class out",
                                       j + 1, lines.front(), lines.back(),
                                       M.col(j).max() <= 0 ? "positive" : "negative"));
        }
    }
    const arma::mat D = oppositions(M);
    for (arma::uword k = 0; k < M.n_rows; ++k) {
        for (arma::uword l = 0; l < k; ++l) {
            if (D(k, l) == 0) {
                refuse(place(source, lines[k]),
                       fmt::format("no column gives it the opposite sign to line {}, so no "
                                   "classifier would tell the two classes apart. Add such a column",
                                   lines[l]));
            }
        }
    }
}

/// For each line, its class's place in `classes`.
arma::uvec places_of(const Names& names, const Names& classes, const Lines& lines,
                     std::string_view source) {
    std::vector<arma::uword> places;
    for (std::size_t k = 0; k < names.size(); ++k) {
        const std::optional<std::size_t> found = table::match(classes, names[k], "");
        if (!found) {
            refuse(place(source, lines[k]), fmt::format("{} is not a class. The classes are {}",
                                                        cited(names[k]), cited(classes)));
        }
        if (std::ranges::count(places, *found) > 0) {
            refuse(
                place(source, lines[k]),
                fmt::format("{} comes a second time. Give each class one line", cited(names[k])));
        }
        places.push_back(*found);
    }
    return places;
}

} // namespace

NamedCode parse_code(std::string_view text, const Names& classes, std::string_view source) {
    const auto [M, names, lines] = read_signs(text, classes, source);
    require_useful(M, lines, source);
    if (names.empty()) {
        return {classes.empty() ? numbered_classes(M.n_rows) : classes, M};
    }
    NamedCode named{classes.empty() ? names : classes, M};
    named.code.rows(places_of(names, named.classes, lines, source)) = M;
    return named;
}

NamedCode read_code(const std::string& file, const Names& classes) {
    if (std::error_code error; !std::filesystem::exists(file, error)) {
        refuse("`code`",
               fmt::format("there is no file {}. Give auto, exhaustive, dense, sparse or a file",
                           cited(file)));
    }
    const table::Source source(file, "UTF-8");
    std::string buffer;
    return parse_code(source.read(0, source.size(), buffer), classes, file);
}

} // namespace melon::multiclass
