#include <melon/base/input_error.hpp>
#include <melon/table/columns/gaps.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

namespace melon::table {
namespace {

using Gappy = std::vector<const Column*>;

arma::uword first_gap(const Column& column) {
    const auto gap = std::ranges::find_if(column.values, [](double v) { return std::isnan(v); });
    return static_cast<arma::uword>(gap - column.values.begin());
}

const Column& earliest(const Gappy& gappy) {
    return **std::ranges::min_element(gappy, {}, [](const Column* c) { return first_gap(*c); });
}

arma::uvec complete_rows(const Table& table, const Gappy& gappy) {
    arma::uchar_vec complete(table.n_rows(), arma::fill::ones);
    for (const Column* column : gappy) {
        for (arma::uword row = 0; row < complete.n_elem; ++row) {
            complete[row] = std::isnan(column->values[row]) ? 0 : complete[row];
        }
    }
    return arma::find(complete);
}

/// What the marks in these columns may mean, if not a missing value.
std::string other_meanings(const Table& table, const Gappy& gappy) {
    std::string dash;
    std::string level;
    const bool may_have_some = table.layout().missing.are_usual();
    table.scan(0, [&](const Records& records) {
        for (const Column* column : gappy) {
            const std::string_view text = records.cells()[column->wanted.index];
            if (!column->is_text && (text == "-" || text == "–" || text == "—")) {
                dash = fmt::format(". The {} in {} may also mean zero: then write 0", cited(text),
                                   cited(column->name));
            } else if (column->is_text && text == "NA") {
                level = fmt::format(". If \"NA\" is a level of {}, give `missing_marks` ''",
                                    cited(column->name));
            }
        }
        constexpr std::size_t enough_lines = 20'000;
        return may_have_some && records.line() < enough_lines;
    });
    return may_have_some ? dash + level : "";
}

/// A competition's rows to predict lack just the target. Saying so here saves the reader a run.
std::optional<std::string> column_to_predict(const Table& table, DataRequest request) {
    std::error_code absent;
    if (!request.to_predict || !std::filesystem::is_regular_file(*request.to_predict, absent)) {
        return std::nullopt;
    }
    request.source = *request.to_predict;
    request.sheet = request.sheet_to_predict;
    std::vector<std::string> lacking = table.layout().names;
    try {
        const std::vector<std::string> names = open_document(request, lacking).layout.names;
        const std::set<std::string> present(names.begin(), names.end());
        std::erase_if(lacking, [&](const std::string& name) { return present.contains(name); });
    } catch (const InputError&) {
        return std::nullopt; // its own refusal comes in its turn
    }
    return lacking.size() == 1 ? std::optional(lacking.front()) : std::nullopt;
}

std::string doubt_of_target(Table& table, const DataRequest& request) {
    const Column* const target = table.target();
    if (target == nullptr || target->wanted.named_by_option || target->wanted.is_to_predict) {
        return "";
    }
    const std::string other = column_to_predict(table, request).value_or(target->name);
    return fmt::format(". The target is taken to be {}; {}", cited(target->name),
                       other == target->name
                           ? "`target` names another"
                           : fmt::format("the rows to predict lack {}, so you may want `target` {}",
                                         cited(other), option_value({other})));
}

[[noreturn]] void refuse_gaps(Table& table, const Gappy& gappy, const DataRequest& request) {
    const Column& first = earliest(gappy);
    const std::string text = table.cells_of(first_gap(first))[first.wanted.index];
    std::vector<std::string> counts;
    for (const Column* column : gappy) {
        counts.push_back(fmt::format("{} ({})", cited(column->name), grouped(count_gaps(*column))));
    }
    const std::size_t incomplete = table.n_rows() - complete_rows(table, gappy).n_elem;
    refuse(table.place_of(first, first_gap(first)),
           fmt::format("{}. Of {}, values are missing in {}. Give `fill_missing` to put a "
                       "feature's mean or commonest level in their place{}{}{}",
                       text.empty() ? "the value is missing"
                                    : cited(text) + " is a missing or non-finite value",
                       counted(table.n_rows(), "row"), listed(counts, counts.size()),
                       incomplete < table.n_rows()
                           ? ", or `drop_missing` to leave out " + counted(incomplete, "row")
                           : "; `drop_missing` leaves none",
                       other_meanings(table, gappy), doubt_of_target(table, request)));
}

void drop_gaps(Table& table, const Gappy& gappy, const DataRequest& request, Dataset& data) {
    const arma::uvec rows = complete_rows(table, gappy);
    if (rows.is_empty()) {
        refuse_gaps(table, gappy, request);
    }
    const std::string_view lack = table.weights() == nullptr ? "no target" : "no target or weight";
    const std::string_view what = request.drop_missing ? "a missing value" : lack;
    data.warnings.push_back(fmt::format("left out {} of {} with {}, the first on line {}",
                                        counted(table.n_rows() - rows.n_elem, "row"),
                                        table.source(), what,
                                        table.lines().of(first_gap(earliest(gappy)))));
    table.keep_rows(rows);
}

void require_some_value(const Table& table, const Column& column) {
    if (count_gaps(column) == table.n_rows() && !column.wanted.is_to_predict) {
        const std::string remedy = table.is_feature(column)
                                       ? "Give `ignore` " + option_value({column.name})
                                       : "Name another column with `target` or `row_weights`";
        refuse(table.place_of(column), "every value is missing. " + remedy);
    }
}

void drop_weightless(Table& table, const Column& weights, Dataset& data) {
    const arma::vec values(weights.values.data(), weights.values.size());
    if (values.min() < 0 || values.max() == 0) {
        refuse(table.place_of(weights, values.index_min()),
               fmt::format("a row cannot count as {} rows. Give `row_weights` a column of counts",
                           values.min()));
    }
    if (const arma::uvec rows = arma::find(values); rows.n_elem < values.n_elem) {
        data.notes.push_back(fmt::format("Left out {} of {} with a weight of zero.",
                                         counted(values.n_elem - rows.n_elem, "row"),
                                         table.source()));
        table.keep_rows(rows);
    }
}

} // namespace

void settle_gaps(Table& table, std::span<Column* const> columns, const DataRequest& request,
                 Dataset& data) {
    if (request.fill_missing && request.drop_missing) {
        refuse("`fill_missing`", "a row is either filled or left out. Leave out `drop_missing`");
    }
    Gappy gappy;
    for (const Column* column : columns) {
        require_some_value(table, *column);
        if (count_gaps(*column) > 0 && !(request.fill_missing && table.is_feature(*column))) {
            gappy.push_back(column);
        }
    }
    if (!gappy.empty()) {
        if (!request.fill_missing && !request.drop_missing) {
            refuse_gaps(table, gappy, request);
        }
        drop_gaps(table, gappy, request, data);
    }
    if (std::ranges::count(columns, table.weights()) > 0) {
        drop_weightless(table, *table.weights(), data);
    }
    for (const Column* column : columns) {
        require_some_value(table, *column);
    }
}

} // namespace melon::table
