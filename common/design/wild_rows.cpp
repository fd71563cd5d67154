#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/vector_unit.hpp>
#include <melon/design/wild_rows.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace melon {
namespace {

/// How some values lie about their median. Each counts once, or a frequent code would pass for typical.
struct Distances {
    double median = 0;
    arma::vec descending; ///< without the median's own

    explicit Distances(const arma::vec& values) {
        const arma::vec distinct = arma::unique(values(arma::find_finite(values)));
        median = distinct.is_empty() ? 0 : distinct((distinct.n_elem - 1) / 2);
        descending = arma::sort(arma::nonzeros(arma::abs(distinct - median)), "descend");
    }

    /// The k-th largest, but no less than the typical one. A constant has no scale of its own.
    double largest(arma::uword k) const {
        return descending.is_empty() ? 1 : descending(std::min(k, descending.n_elem / 2));
    }
    double typical() const { return largest(descending.n_elem); }
};

/// A column has few codes. More distinct values than these that lie far out are a part of its spread, as
/// the peak of a narrow kernel is, unless one leap sets them all apart.
constexpr arma::uword most_codes = 8;

/// Values further from the median than this are wild. Powers widen a gap between values, but each value
/// beyond the gap takes up one of the powers. So a long tail, whose gaps are narrow, is not wild.
double reach(const Distances& all, unsigned degree) {
    double furthest = limits::wild_distance * all.largest(most_codes);
    for (arma::uword k = 0; k < std::max<arma::uword>(degree, all.descending.n_elem / 2); ++k) {
        const double leap = all.largest(k) / all.largest(k + 1);
        if ((k < degree ? std::pow(leap, degree - k) : leap) > limits::wild_distance) {
            furthest = std::min(furthest, all.largest(k + 1));
        }
    }
    return furthest;
}

MELON_VECTORISED bool any_beyond(const double* x, arma::uword n, double centre, double distance) {
    arma::uword count = 0;
#pragma omp simd reduction(+ : count)
    for (arma::uword i = 0; i < n; ++i) {
        count += std::abs(x[i] - centre) > distance ? 1U : 0U;
    }
    return count > 0;
}

/// By a few rows, and by the attribute's bound if that is enough.
bool seems_tame(const Design& design, const Design& few_rows, arma::uword a, unsigned degree) {
    const Distances few(few_rows.values(a));
    // One distance alone may be that of a code.
    const double safe =
        std::min(limits::wild_distance * (few.descending.n_elem > 1 ? few.typical() : 1),
                 std::pow(limits::wild_distance, 1.0 / degree) * few.largest(degree));
    if (design.attributes()[a].largest + std::abs(few.median) <= safe) {
        return true;
    }
    constexpr arma::uword at_once = 2048;
    for (arma::uword first = 0; first < design.n_rows(); first += at_once) {
        const arma::vec x =
            design.values(a, arma::span(first, std::min(first + at_once, design.n_rows()) - 1));
        if (any_beyond(x.memptr(), x.n_elem, few.median, safe)) {
            return false;
        }
    }
    return true;
}

using Degrees = std::vector<std::pair<arma::uword, unsigned>>;

/// The attributes that the design takes as numbers, each with its highest power.
Degrees numeric_attributes(const Design& design) {
    std::map<arma::uword, unsigned> degrees;
    for (const auto& [name, a, power, level] : design.features()) {
        if (power > 0 && !level && design.attributes()[a].grades.empty()) {
            degrees[a] = std::max(degrees[a], power);
        }
    }
    return {degrees.begin(), degrees.end()};
}

[[noreturn]] void refuse_row(const Design& row, arma::uword a, arma::uword b) {
    throw InputError(fmt::format(
        "a row has {:g} for {} and {:g} for {}. {} past the limit of {:.0e} times the usual "
        "spread, where the other rows are lost in rounding. If that is a code for missing values, "
        "write NA instead, and give `fill_missing` or `drop_missing`",
        row.values(a)(0), row.attributes()[a].name, row.values(b)(0), row.attributes()[b].name,
        row.has_powers() ? "Their powers are" : "Both are", limits::wild_distance));
}

} // namespace

void require_no_wild_rows(const Design& design) {
    const arma::uword m = design.n_rows();
    const Degrees numeric = numeric_attributes(design);
    if (m < 3 || numeric.size() < 2) {
        return;
    }
    const arma::uword highest = std::ranges::max(numeric, {}, &Degrees::value_type::second).second;
    const Design few_rows =
        design.with_rows(arma::linspace<arma::uvec>(0, m - 1, std::min(m, 31 * highest)));
    std::vector<arma::uvec> wild(numeric.size());
    const std::size_t tasks = lanes(design).size();
    parallel_for(tasks, [&](std::size_t task) {
        for (std::size_t k = task; k < numeric.size(); k += tasks) {
            if (const auto [a, degree] = numeric[k]; !seems_tame(design, few_rows, a, degree)) {
                const arma::vec x = design.values(a);
                const Distances all(x);
                wild[k] = arma::find(arma::abs(x - all.median) > reach(all, degree));
            }
        }
    });
    std::map<arma::uword, arma::uword> first_wild_in;
    for (std::size_t k = 0; k < numeric.size(); ++k) {
        for (const arma::uword row : wild[k]) {
            if (const auto [first, is_new] = first_wild_in.emplace(row, numeric[k].first);
                !is_new) {
                refuse_row(design.with_rows({row}), first->second, numeric[k].first);
            }
        }
    }
}

} // namespace melon
