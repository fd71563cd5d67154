#include <melon/base/limits.hpp>
#include <melon/numerics/parallel.hpp>
#include <melon/table/refusal.hpp>
#include <melon/table/values.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace melon::table {
namespace {

arma::uword first_gap(const Column& column) {
    const auto gap = std::ranges::find_if(column.values, [](double v) { return std::isnan(v); });
    return static_cast<arma::uword>(gap - column.values.begin());
}

[[noreturn]] void refuse_missing(const Table& table, const Column& column, arma::uword row,
                                 std::string_view remedy) {
    const std::string text = table.cells_of(row)[column.wanted.index];
    refuse(table.place_of(column, row),
           fmt::format("{}. {}",
                       text.empty()
                           ? "the value is missing"
                           : fmt::format("{} is a missing or non-finite value", cited(text)),
                       remedy));
}

double largest_magnitude_of(std::span<const double> values) {
    double largest = 0;
    for (const double value : values) {
        if (std::abs(value) > largest) [[unlikely]] {
            largest = std::abs(value);
        }
    }
    return largest;
}

} // namespace

void settle_missing(Table& table, std::span<const Column* const> columns, bool drop,
                    Dataset& data) {
    std::vector<const Column*> gappy;
    std::ranges::copy_if(columns, std::back_inserter(gappy), [&](const Column* column) {
        return column->has_gaps && first_gap(*column) < table.n_rows();
    });
    if (gappy.empty()) {
        return;
    }
    const Column& first =
        **std::ranges::min_element(gappy, {}, [](const Column* c) { return first_gap(*c); });
    if (!drop) {
        refuse_missing(table, first, first_gap(first),
                       "Fill it in, leave out such rows with --drop-missing, or leave out the "
                       "column with --ignore");
    }
    arma::uchar_vec complete(table.n_rows(), arma::fill::ones);
    for (const Column* column : gappy) {
        for (arma::uword row = 0; row < complete.n_elem; ++row) {
            complete[row] = std::isnan(column->values[row]) ? 0 : complete[row];
        }
    }
    const arma::uvec rows = arma::find(complete);
    if (rows.is_empty()) {
        refuse_missing(table, first, first_gap(first),
                       "Every row misses a value, so --drop-missing leaves none. Leave out the "
                       "emptiest columns with --ignore");
    }
    data.warnings.push_back(
        fmt::format("left out {} of {} with a missing value, the first on line {}",
                    counted(table.n_rows() - rows.n_elem, "row"), table.source(),
                    table.lines().of(first_gap(first))));
    table.keep_rows(rows);
}

void require_magnitudes(const Table& table, std::span<const Column* const> columns) {
    const auto check = [&](std::size_t k) {
        const Column& column = *columns[k];
        const double largest = column.is_text ? 0 : largest_magnitude_of(column.values);
        const bool is_to_predict = column.wanted.kind == Kind::number;
        const bool is_tiny = largest > 0 && largest < limits::smallest_magnitude && !is_to_predict;
        if (largest > limits::largest_magnitude || is_tiny) {
            const auto at =
                std::ranges::find(column.values, largest, [](double v) { return std::abs(v); });
            refuse(
                table.place_of(column, static_cast<arma::uword>(at - column.values.begin())),
                fmt::format("the column's largest value, {}, is past the limit: its size must lie "
                            "between {} and {}. Change the column's units",
                            *at, limits::smallest_magnitude, limits::largest_magnitude));
        }
    };
    constexpr std::size_t cells_per_task = 1 << 18;
    const std::size_t step = cells_per_task / table.n_rows() + 1;
    parallel_for((columns.size() + step - 1) / step, [&](std::size_t task) {
        for (std::size_t k = task * step; k < std::min((task + 1) * step, columns.size()); ++k) {
            check(k);
        }
    });
}

} // namespace melon::table
