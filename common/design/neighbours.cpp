// The points are cut into the leaves of a k-d tree, and each pair of leaves meets once. Two sieves
// spare nearly all distances from being computed: the gap between the leaves' bounding boxes, which
// does the work in few dimensions, and a matrix product in single precision, which does it in many.
// Both give lower bounds, so neither can change the answer.

#include <melon/base/limits.hpp>
#include <melon/base/progress.hpp>
#include <melon/design/neighbours.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/vector_unit.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace melon {
namespace {

constexpr arma::uword most_in_leaf = 256;
constexpr arma::uword sieve_width = 32;

/// A squared distance and a point's number: comparing two of them applies the rule for ties.
using Neighbour = std::pair<double, arma::uword>;

struct Leaf {
    arma::uvec members;
    arma::mat points; ///< a column per member
    arma::vec low, high;
    /// One leaf's `left` times another's `right` bounds their squared distances from below.
    arma::fmat left, right;
    /// For each member a heap of the k best so far, with the worst of them on top.
    std::vector<Neighbour> heaps;
    /// That worst distance, in the units of the bounds and rounded up.
    arma::fvec reach;
    double longest_reach = arma::datum::inf;
};

double squared_distance(const double* x, const double* y, arma::uword d) {
    double sum = 0;
    for (arma::uword j = 0; j < d; ++j) {
        sum += (x[j] - y[j]) * (x[j] - y[j]);
    }
    return sum;
}

/// From the box between `low` and `high` to a leaf's box. Rounding is monotonic, so this never
/// exceeds a squared_distance between points of the two.
double squared_gap(const double* low, const double* high, const Leaf& leaf) {
    double sum = 0;
    for (arma::uword j = 0; j < leaf.low.n_elem; ++j) {
        const double gap = std::max({low[j] - leaf.high[j], leaf.low[j] - high[j], 0.0});
        sum += gap * gap;
    }
    return sum;
}

/// Writes down the runs of `sieve_width` bounds among which one is within either point's reach.
MELON_VECTORISED arma::uword promising_runs(const float* bounds, const float* reach,
                                            float other_reach, arma::uword n, arma::uword* starts) {
    arma::uword count = 0;
    for (arma::uword start = 0; start < n; start += sieve_width) {
        int within = 0;
#pragma GCC unroll 4
        for (arma::uword i = 0; i < sieve_width; ++i) {
            within |= -static_cast<int>(bounds[start + i] <= reach[start + i]) |
                      -static_cast<int>(bounds[start + i] <= other_reach);
        }
        starts[count] = start;
        count += static_cast<arma::uword>(within != 0);
    }
    return count;
}

/// Halves `members` across their widest coordinate, again and again, until each leaf has its share.
void split_into_leaves(const arma::mat& points, std::span<arma::uword> members,
                       std::span<Leaf> leaves) {
    if (leaves.size() == 1) {
        leaves.front().members = arma::uvec(members.data(), members.size());
        return;
    }
    arma::mat sample(points.n_rows, 64);
    for (arma::uword i = 0; i < sample.n_cols; ++i) {
        sample.col(i) = points.col(members[i * members.size() / sample.n_cols]);
    }
    const arma::uword widest = arma::vec(arma::var(sample, 0, 1)).index_max();
    const auto first_half = members.first(members.size() / 2);
    std::ranges::nth_element(members, first_half.end(), {},
                             [&](arma::uword i) { return points.at(widest, i); });
    split_into_leaves(points, first_half, leaves.first(leaves.size() / 2));
    split_into_leaves(points, members.subspan(first_half.size()), leaves.last(leaves.size() / 2));
}

class NeighbourSearch {
public:
    NeighbourSearch(const arma::mat& points, std::vector<arma::uword> members, arma::uword k)
        : k_(k), leaves_(std::bit_ceil((members.size() + most_in_leaf - 1) / most_in_leaf)) {
        const arma::vec centre = arma::mean(points, 1);
        const double extent = arma::range(points, 1).max();
        unit_ = extent > 0 ? 1 / extent : 1;
        split_into_leaves(points, members, leaves_);
        parallel_for(leaves_.size(), [&](std::size_t a) { prepare(leaves_[a], points, centre); });
    }

    /// In round r, leaf a meets leaf a xor r. No leaf has two meetings in a round, so threads need
    /// no locks; and close relatives in the tree meet first, which shortens the reaches early.
    void run() {
        Progress progress("nearest neighbours", leaves_.size());
        std::vector<std::size_t> hosts;
        for (std::size_t round = 0; round < leaves_.size(); ++round) {
            hosts.clear();
            for (std::size_t a = 0; a < leaves_.size(); ++a) {
                if (a <= (a ^ round) && within_reach(leaves_[a], leaves_[a ^ round])) {
                    hosts.push_back(a);
                }
            }
            parallel_for(hosts.size(), [&](std::size_t h) {
                meet(leaves_[hosts[h]], leaves_[hosts[h] ^ round]);
            });
            progress.advance();
        }
    }

    void write(arma::umat& nearest) {
        for (Leaf& leaf : leaves_) {
            for (arma::uword i = 0; i < leaf.members.n_elem; ++i) {
                const std::span<Neighbour> heap = heap_of(leaf, i);
                std::ranges::sort_heap(heap);
                std::ranges::transform(heap, nearest.begin_col(leaf.members(i)),
                                       &Neighbour::second);
            }
        }
    }

private:
    /// ‖x - y‖² = (-2x; ‖x‖²; 1)·(y; 1; ‖y‖²). Rounding x, y and the product to single precision
    /// moves that by less than (d + 6) ε (‖x‖² + ‖y‖²), so the norms are lowered by twice as much.
    void prepare(Leaf& leaf, const arma::mat& points, const arma::vec& centre) const {
        leaf.points = points.cols(leaf.members);
        leaf.low = arma::min(leaf.points, 1);
        leaf.high = arma::max(leaf.points, 1);

        const arma::uword n = leaf.members.n_elem;
        const arma::mat x = (leaf.points.each_col() - centre) * unit_;
        const double slack = 2 * static_cast<double>(x.n_rows + 6) * arma::fdatum::eps;
        const arma::rowvec norms = (1 - slack) * arma::sum(arma::square(x));
        const arma::rowvec ones(n, arma::fill::ones);
        leaf.left = arma::conv_to<arma::fmat>::from(arma::join_cols(-2 * x, norms, ones).t());
        leaf.right = arma::conv_to<arma::fmat>::from(arma::join_cols(x, ones, norms));

        // Whole runs for the sieve, filled up with points that are out of every finite reach.
        const arma::uword padded = (n + sieve_width - 1) / sieve_width * sieve_width;
        leaf.left.resize(padded, leaf.left.n_cols);
        leaf.left.col(x.n_rows).tail(padded - n).fill(std::numeric_limits<float>::max());
        leaf.reach.zeros(padded);
        leaf.reach.head(n).fill(arma::fdatum::inf);
        leaf.heaps.assign(n * k_, {arma::datum::inf, points.n_cols});
    }

    static bool within_reach(const Leaf& a, const Leaf& b) {
        return squared_gap(a.low.memptr(), a.high.memptr(), b) <=
               std::max(a.longest_reach, b.longest_reach);
    }

    bool reaches_into(Leaf& a, const Leaf& b) const {
        for (arma::uword i = 0; i < a.members.n_elem; ++i) {
            const double* x = a.points.colptr(i);
            if (squared_gap(x, x, b) <= heap_of(a, i).front().first) {
                return true;
            }
        }
        return false;
    }

    void meet(Leaf& a, Leaf& b) const {
        if (!reaches_into(a, b) && !reaches_into(b, a)) {
            return;
        }
        arma::fmat bounds(a.left.n_rows, b.right.n_cols, arma::fill::zeros);
        bounds += a.left * b.right; // OpenBLAS is slow to clear the result itself
        std::array<arma::uword, most_in_leaf / sieve_width> starts{};
        for (arma::uword j = 0; j < bounds.n_cols; ++j) {
            const float* bound = bounds.colptr(j);
            const arma::uword rows = &a == &b ? j : a.members.n_elem;
            const arma::uword runs =
                promising_runs(bound, a.reach.memptr(), b.reach[j], rows, starts.data());
            for (const arma::uword start : std::span(starts).first(runs)) {
                for (arma::uword i = start; i < std::min(start + sieve_width, rows); ++i) {
                    if (bound[i] <= std::max(a.reach[i], b.reach[j])) {
                        introduce(a, i, b, j);
                    }
                }
            }
        }
        update_longest_reach(a);
        update_longest_reach(b);
    }

    void introduce(Leaf& a, arma::uword i, Leaf& b, arma::uword j) const {
        const double distance =
            squared_distance(a.points.colptr(i), b.points.colptr(j), a.points.n_rows);
        offer(a, i, {distance, b.members[j]});
        offer(b, j, {distance, a.members[i]});
    }

    void offer(Leaf& leaf, arma::uword i, Neighbour candidate) const {
        const std::span<Neighbour> heap = heap_of(leaf, i);
        if (candidate < heap.front()) {
            std::ranges::pop_heap(heap);
            heap.back() = candidate;
            std::ranges::push_heap(heap);
            // The factor rounds up; the term covers whatever underflows in single precision.
            leaf.reach[i] =
                static_cast<float>((heap.front().first * unit_ * unit_ * 1.000001) + 1e-30);
        }
    }

    void update_longest_reach(Leaf& leaf) const {
        leaf.longest_reach = 0;
        for (arma::uword i = 0; i < leaf.members.n_elem; ++i) {
            leaf.longest_reach = std::max(leaf.longest_reach, heap_of(leaf, i).front().first);
        }
    }

    std::span<Neighbour> heap_of(Leaf& leaf, arma::uword i) const {
        return std::span(leaf.heaps).subspan(i * k_, k_);
    }

    arma::uword k_;
    std::vector<Leaf> leaves_;
    double unit_ = 1; ///< brings the coordinates into the range of single precision
};

} // namespace

std::vector<std::vector<arma::uword>> identical_points(const arma::mat& points) {
    const auto point = [&](arma::uword i) { return std::span(points.colptr(i), points.n_rows); };
    std::vector<arma::uword> order(points.n_cols);
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::ranges::lexicographical_compare, point);

    std::vector<std::vector<arma::uword>> groups;
    for (const arma::uword i : order) {
        if (groups.empty() || !std::ranges::equal(point(i), point(groups.back().front()))) {
            groups.emplace_back();
        }
        groups.back().push_back(i);
    }
    return groups;
}

arma::umat nearest_neighbours(const arma::mat& points, arma::uword k) {
    if (k == 0) {
        return arma::umat(0, points.n_cols);
    }
    if (k >= points.n_cols || !points.is_finite()) {
        throw std::invalid_argument("nearest_neighbours: needs more than k points, all finite");
    }
    if (points.n_rows == 0) {
        return nearest_neighbours(arma::mat(1, points.n_cols), k);
    }
    limits::require_memory(static_cast<double>(points.n_cols) *
                               static_cast<double>((3 * k) + (2 * points.n_rows) + 16),
                           "the search for nearest neighbours");

    // No sieve can tell copies of a point apart. Only the first k + 1 can be anyone's neighbours,
    // so the others stay out of the search, and have the first k for their own.
    arma::umat nearest(k, points.n_cols);
    std::vector<arma::uword> members;
    for (const std::vector<arma::uword>& copies : identical_points(points)) {
        for (arma::uword c = 0; c < copies.size(); ++c) {
            if (c <= k) {
                members.push_back(copies[c]);
            } else {
                std::copy_n(copies.begin(), k, nearest.begin_col(copies[c]));
            }
        }
    }
    NeighbourSearch search(points, std::move(members), k);
    search.run();
    search.write(nearest);
    return nearest;
}

} // namespace melon
