#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linalg/many_digits/linked_runs.hpp>

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>
#include <span>

namespace melon {
namespace {

/// How much is lost if runs are rotated one by one, and doubles left to do the rest.
enum class Need { none, some, dire };

/// Sizes that differ by 2²⁰ leave ten digits, by 2³³ six, and by 2³⁶ five.
constexpr double harmless_bits = 20;
constexpr double refused_bits = 33;
constexpr double harmful_bits = 36;

Need need_of(double bits) {
    if (bits <= harmless_bits) {
        return Need::none;
    }
    return bits <= harmful_bits ? Need::some : Need::dire;
}

Run joined(std::span<const Run> runs) {
    Run all = runs.front();
    for (const Run& run : runs.subspan(1)) {
        all.features.insert_rows(all.features.n_elem, run.features);
        all.powers.insert_rows(all.powers.n_elem, run.powers);
        all.largest = std::max(all.largest, run.largest);
        all.smallest = std::min(all.smallest, run.smallest);
        all.offset = std::max(all.offset, run.offset);
        all.rank += run.rank;
    }
    return all;
}

/// A rotation takes about rank² × features multiplications, of numbers whose length grows with the range
/// of sizes. To apply it to a hundred rows costs as much as one more feature. The bounds are some
/// milliseconds, some tens of them, and half a minute. Where digits are at stake, the rows may take ten times that.
bool affordable(const Run& run, Need need, arma::uword rows) {
    const double square = std::pow(static_cast<double>(std::min(run.rank, rows)), 2);
    const double length = std::max(1.0, (run.largest - run.smallest) / 100);
    const double work = square * static_cast<double>(run.features.n_elem) * std::pow(length, 1.5);
    const double applying = square * static_cast<double>(rows) / 100;
    if (need == Need::none) {
        return work + applying <= 2e4;
    }
    return work + (applying / 10) <= (need == Need::some ? 2e5 : 1e8);
}

/// The rounding of one dependence can pass into another. But those of a wide table are mostly for want of
/// rows, and a column that is constant within each level is no more than a multiple of each indicator.
Need need_of(const std::vector<Run>& members, const Run& linked, arma::uword rows) {
    const Need need = need_of(linked.largest - linked.smallest);
    const auto indicators = std::ranges::count_if(
        members, [](const Run& run) { return run.largest == 0 && run.smallest == 0; });
    if (need == Need::none || 3 * indicators > 2 * std::ssize(members)) {
        return Need::none;
    }
    if (linked.rank + 1 >= rows) {
        return Need::some;
    }
    return linked.features.n_elem > linked.rank + 1 ? Need::dire : need;
}

/// The factor of the runs' first powers. A small part of a total may be lost in the rounding of the
/// higher ones, and a wide table hides every dependence among those that are only for want of rows.
Factor linear_factor(const Design& design, const std::vector<Run>& runs) {
    arma::uvec first(runs.size());
    std::ranges::transform(runs, first.begin(), [](const Run& run) { return run.features(0); });
    return find_dependences(design.with_features(first)).factor;
}

using Sets = boost::disjoint_sets_with_storage<>;

void link(Sets& sets, const Factor& factor, const std::vector<std::size_t>& run_of) {
    for (const arma::uword follower : factor.followers) {
        for (const arma::uword leader : factor.leaders_of(follower)) {
            sets.union_set(run_of[follower], run_of[leader]);
        }
    }
}

/// The sets of runs that dependences connect. `factor` has the runs' features, in their order.
std::vector<std::vector<Run>> connected(const Design& design, std::vector<Run> runs,
                                        const Factor& factor) {
    std::vector<std::size_t> run_of;
    for (std::size_t k = 0; k < runs.size(); ++k) {
        run_of.insert(run_of.end(), runs[k].features.n_elem, k);
        runs[k].rank = 0;
    }
    for (const arma::uword j : factor.independent) {
        ++runs[run_of[j]].rank;
    }
    Sets sets(runs.size());
    link(sets, factor, run_of);
    if (run_of.size() > runs.size() && arma::any(arma::vectorise(factor.dependence)) &&
        factor.rank() + 1 < design.n_rows()) {
        run_of.resize(runs.size());
        std::ranges::iota(run_of, 0);
        link(sets, linear_factor(design, runs), run_of);
    }
    std::vector<std::vector<Run>> members(runs.size());
    for (std::size_t k = 0; k < runs.size(); ++k) {
        members[sets.find_set(k)].push_back(std::move(runs[k]));
    }
    std::erase_if(members, [](const std::vector<Run>& set) { return set.empty(); });
    return members;
}

/// Doubles fail first on a dependence among the columns themselves, and on the largest columns, whose
/// rounding rivals the small ones.
void sort_by_need(const Design& design, std::vector<Run>& runs) {
    arma::uvec related(design.n_features());
    if (runs.size() + 1 < design.n_rows()) {
        for (const arma::uword k : linear_factor(design, runs).entangled()) {
            related(runs[k].features(0)) = 1;
        }
    }
    std::ranges::stable_sort(runs, std::greater(), [&](const Run& run) {
        return std::pair(related(run.features(0)), run.largest);
    });
}

/// For linked features that are past the budget, and so left to doubles.
void require_six_digits(const Design& design, const Run& linked, double bits) {
    if (bits > refused_bits) {
        throw InputError(fmt::format(
            "the columns {} depend on each other, or nearly, and so many others are linked to them "
            "that their weights may not keep six digits. Leave some out, lower the degree, or "
            "subtract large offsets and use similar units",
            listed(design.with_features(linked.features).names())));
    }
}

/// The second half of the runs is about to be left to doubles, with every dependence that it has a part
/// in, whose rounding then rivals the smallest run. Those that a wide table has for want of rows, which
/// involve most columns, do no harm.
void require_harmless_halving(const Design& design, const std::vector<Run>& runs, double smallest) {
    const Factor linear = linear_factor(design, runs);
    const bool wide = linear.rank() + 1 >= design.n_rows();
    for (arma::uword j = 0; j < linear.dependent.n_elem; ++j) {
        const arma::uvec others = linear.leaders_of(linear.dependent(j));
        const arma::uvec involved =
            arma::sort(arma::join_cols(others, arma::uvec{linear.dependent(j)}));
        if (!others.is_empty() && involved.max() >= runs.size() / 2 &&
            (!wide || 2 * others.n_elem < linear.rank())) {
            std::vector<Run> members;
            std::ranges::transform(involved, std::back_inserter(members),
                                   [&](arma::uword k) { return runs[k]; });
            const Run linked = joined(members);
            require_six_digits(design, linked, linked.largest - smallest);
        }
    }
}

void add_groups(const Design& design, const std::vector<Run>& runs, const Factor& factor,
                std::vector<Run>& groups) {
    for (std::vector<Run>& members : connected(design, runs, factor)) {
        const Run all = joined(members);
        const Need need = need_of(members, all, design.n_rows());
        if (members.size() == 1 || affordable(all, need, design.n_rows())) {
            groups.push_back(all);
            continue;
        }
        sort_by_need(design, members);
        if (need != Need::none && all.largest - all.smallest > refused_bits) {
            require_harmless_halving(design, members, all.smallest);
        }
        const auto half = members.begin() + (std::ssize(members) / 2);
        for (Run& alone : std::span(half, members.end())) {
            alone.rank = alone.features.n_elem;
            groups.push_back(alone);
        }
        members.erase(half, members.end());
        const Design rest = design.with_features(joined(members).features);
        const Basis basis(rest);
        add_groups(design, members,
                   find_dependences(basis.columns(rest), {}, basis.sensitivity()).factor, groups);
    }
}

/// Without an intercept, the powers of a timestamp make a constant to within rounding, and so do those of
/// another. Only a joint rotation tells the two apart. So the groups that are nearest to a constant are
/// joined, and then any that have a dependence, which may hold one exactly.
void join_constants(const Design& design, std::vector<Run>& groups) {
    const auto nearness = [](const Run& group) {
        return std::max(group.offset, group.rank < group.features.n_elem ? harmless_bits : 0);
    };
    std::ranges::stable_sort(groups, std::greater(), nearness);
    auto next = groups.begin() + 1;
    for (; next != groups.end(); ++next) {
        const Run both = joined(std::array{groups.front(), *next});
        if (!affordable(both, need_of(nearness(*next)), design.n_rows())) {
            require_six_digits(design, both, next->offset);
            break;
        }
        groups.front() = both;
    }
    groups.erase(groups.begin() + 1, next);
}

} // namespace

std::vector<Run> linked_runs(const Design& design, const std::vector<Run>& runs,
                             const Factor& factor, bool intercept) {
    std::vector<Run> groups;
    add_groups(design, runs, factor, groups);
    if (!intercept) {
        join_constants(design, groups);
    }
    return groups;
}

} // namespace melon
