#include <melon/numerics/dependences.hpp>
#include <melon/numerics/linked_runs.hpp>

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <span>

namespace melon {
namespace {

/// A rotation takes about rank² × features long multiplications. These are a few milliseconds' worth,
/// and several seconds'.
constexpr double little_work = 2e5;
constexpr double most_work = 1e8;

/// Doubles serve for columns that differ in size by no more bits than this.
constexpr double harmless_bits = 14;

Run joined(std::span<const Run> runs) {
    Run all = runs.front();
    for (const Run& run : runs.subspan(1)) {
        all = {arma::join_cols(all.features, run.features),
               arma::join_cols(all.powers, run.powers),
               std::max(all.largest, run.largest),
               std::min(all.smallest, run.smallest),
               std::max(all.offset, run.offset),
               all.rank + run.rank};
    }
    return all;
}

double work(const Run& run) {
    return static_cast<double>(run.rank * run.rank * run.features.n_elem);
}

/// To apply a rotation to a hundred rows costs as much as one more feature.
bool cheap(const Run& run, arma::uword rows) {
    return work(run) + static_cast<double>(run.rank * run.rank * rows) / 100 <= little_work;
}

using Sets = boost::disjoint_sets_with_storage<>;

void link(Sets& sets, const Factor& factor, const std::vector<std::size_t>& run_of) {
    for (arma::uword j = 0; j < factor.dependent.n_elem; ++j) {
        for (const arma::uword i : arma::uvec(arma::find(factor.dependence.col(j)))) {
            sets.union_set(run_of[factor.dependent(j)], run_of[factor.independent(i)]);
        }
    }
}

/// The sets of runs that dependences connect. `factor` has the runs' features, in their order.
std::vector<std::vector<Run>> connected(const Design& design, std::vector<Run> runs,
                                        const Factor& factor) {
    std::vector<std::size_t> run_of;
    arma::uvec linear(runs.size());
    for (std::size_t k = 0; k < runs.size(); ++k) {
        run_of.insert(run_of.end(), runs[k].features.n_elem, k);
        linear(k) = runs[k].features(0);
        runs[k].rank = 0;
    }
    for (const arma::uword j : factor.independent) {
        ++runs[run_of[j]].rank;
    }
    Sets sets(runs.size());
    link(sets, factor, run_of);
    // A small part of a total may be lost in the rounding of the powers, and plain without them.
    if (run_of.size() > runs.size() && arma::any(arma::vectorise(factor.dependence)) &&
        factor.rank() + 1 < design.n_rows()) {
        run_of.resize(runs.size());
        std::iota(run_of.begin(), run_of.end(), 0);
        link(sets, find_dependences(design.with_features(linear)).factor, run_of);
    }
    std::vector<std::vector<Run>> members(runs.size());
    for (std::size_t k = 0; k < runs.size(); ++k) {
        members[sets.find_set(k)].push_back(std::move(runs[k]));
    }
    std::erase_if(members, [](const std::vector<Run>& set) { return set.empty(); });
    return members;
}

/// In a wide table everything is linked, but mostly for no deeper reason than the want of rows. What
/// matters is a real dependence among the largest columns, whose rounding rivals the small ones.
void add_groups(const Design& design, const std::vector<Run>& runs, const Factor& factor,
                std::vector<Run>& groups) {
    for (std::vector<Run>& members : connected(design, runs, factor)) {
        const Run all = joined(members);
        const bool needed =
            all.largest - all.smallest > harmless_bits && all.rank + 1 < design.n_rows();
        if (members.size() == 1 ||
            (needed ? work(all) <= most_work : cheap(all, design.n_rows()))) {
            groups.push_back(all);
            continue;
        }
        std::ranges::stable_sort(members, std::greater(), &Run::largest);
        const auto half = members.begin() + (std::ssize(members) / 2);
        groups.insert(groups.end(), half, members.end());
        members.erase(half, members.end());
        const Design larger = design.with_features(joined(members).features);
        const PolynomialBasis basis(larger);
        add_groups(
            design, members,
            dependences_as_rounded(basis.columns(larger), basis.sensitivity(larger.n_features()))
                .factor,
            groups);
    }
}

/// What is left of two near constants when one is taken from the other may be below their rounding.
void join_constants(std::vector<Run>& groups, arma::uword rows) {
    const auto nearness = [](const Run& group) {
        return std::max(group.offset, group.rank < group.features.n_elem ? harmless_bits : 0);
    };
    std::ranges::stable_sort(groups, std::greater(), nearness);
    auto next = groups.begin() + 1;
    for (; next != groups.end(); ++next) {
        const Run both = joined(std::array{groups.front(), *next});
        if (nearness(*next) > harmless_bits ? work(both) > most_work : !cheap(both, rows)) {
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
        join_constants(groups, design.n_rows());
    }
    return groups;
}

} // namespace melon
