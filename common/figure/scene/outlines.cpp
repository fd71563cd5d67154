#include <melon/figure/scene/outlines.hpp>

#include <algorithm>
#include <array>
#include <complex>
#include <map>
#include <set>

namespace melon::drawing {
namespace {

/// A place on the grid, as column + i row.
using Place = std::complex<double>;
using Path = std::vector<Place>;

/// Directed steps between numbered nodes.
using Steps = std::multimap<arma::sword, arma::sword>;

/// Joins steps into chains: first those with a loose start, then the closed ones.
std::vector<std::vector<arma::sword>> chains_of(Steps steps) {
    std::set<arma::sword> reached;
    std::vector<arma::sword> starts;
    for (const auto& [from, to] : steps) {
        reached.insert(to);
        starts.push_back(from);
    }
    std::ranges::partition(starts, [&](arma::sword at) { return !reached.contains(at); });
    std::vector<std::vector<arma::sword>> chains;
    for (const arma::sword start : starts) {
        std::vector<arma::sword> chain{start};
        // A chain that meets itself sheds the loop, so that no chain crosses itself.
        std::map<arma::sword, std::ptrdiff_t> visited{{start, 0}};
        for (auto step = steps.find(start); step != steps.end(); step = steps.find(chain.back())) {
            chain.push_back(step->second);
            steps.erase(step);
            const auto [visit, is_new] = visited.emplace(chain.back(), std::ssize(chain) - 1);
            if (!is_new) {
                const auto loop = chain.begin() + visit->second;
                chains.emplace_back(loop, chain.end());
                std::for_each(loop + 1, chain.end() - 1,
                              [&](arma::sword at) { visited.erase(at); });
                chain.erase(loop + 1, chain.end());
            }
        }
        if (chain.size() > 1) {
            chains.push_back(std::move(chain));
        }
    }
    return chains;
}

/// Drops the places that lie within a fiftieth of a cell of the straight line that replaces them.
Path straightened(const Path& path) {
    Path kept{path.front()};
    std::size_t anchor = 0;
    for (std::size_t end = 2; end < path.size(); ++end) {
        const Place chord = path[end] - path[anchor];
        const auto strays = [&](Place place) {
            return std::abs(std::imag((place - path[anchor]) * std::conj(chord))) >=
                   0.02 * std::abs(chord);
        };
        if (std::any_of(&path[anchor + 1], &path[end], strays)) {
            anchor = end - 1;
            kept.push_back(path[anchor]);
        }
    }
    kept.push_back(path.back());
    return kept;
}

double coordinate_at(const arma::vec& grid, double index) {
    const double last = static_cast<double>(grid.n_elem) - 1;
    const double below = std::clamp(std::floor(index), 0.0, last - 1);
    const auto k = static_cast<arma::uword>(below);
    return grid(k) + (index - below) * (grid(k + 1) - grid(k));
}

arma::mat coordinates_of(const Path& path, const arma::vec& xs, const arma::vec& ys) {
    const Path kept = straightened(path);
    arma::mat rows(kept.size(), 2);
    for (arma::uword k = 0; k < kept.size(); ++k) {
        rows(k, 0) = coordinate_at(xs, kept[k].real());
        rows(k, 1) = coordinate_at(ys, kept[k].imag());
    }
    return rows;
}

/// Quantiles, closer together at the bottom, ring a valley evenly however steep its sides are.
arma::vec dozen_levels(const arma::mat& Z) {
    const arma::vec sorted = arma::sort(Z(arma::find_finite(Z)));
    if (sorted.empty()) {
        return {};
    }
    const arma::vec shares = arma::pow(arma::regspace(0.5, 1, 11.5) / 12, 1.7);
    return arma::unique(
        sorted(arma::conv_to<arma::uvec>::from(shares * static_cast<double>(sorted.n_elem))));
}

/// Marching squares. The edge from element k to the next row is 2k; to the next column, 2k + 1.
Steps crossings(const arma::mat& Z, double level) {
    Steps steps;
    const arma::uword m = Z.n_rows;
    for (arma::uword k = 0; k + m + 1 < Z.n_elem; ++k) {
        const std::array corners{Z(k), Z(k + 1), Z(k + m + 1), Z(k + m)};
        if (k % m == m - 1 || !std::isfinite(corners[0] + corners[1] + corners[2] + corners[3])) {
            continue;
        }
        const std::array edges{2 * k, 2 * k + 3, 2 * (k + m), 2 * k + 1};
        const auto above = [&](std::size_t corner) { return corners.at(corner % 4) > level; };
        for (std::size_t in = 0; in < 4; ++in) {
            if (!above(in) && above(in + 1)) {
                std::size_t out = in + 1;
                while (above(out + 1)) {
                    ++out;
                }
                steps.emplace(edges.at(in), edges.at(out % 4));
            }
        }
    }
    return steps;
}

Place crossing_on(arma::sword edge, const arma::mat& Z, double level) {
    const auto k = static_cast<arma::uword>(edge / 2);
    const bool to_next_row = edge % 2 == 0;
    const double share = (level - Z(k)) / (Z(k + (to_next_row ? 1 : Z.n_rows)) - Z(k));
    const arma::uword column = k / Z.n_rows;
    return Place(static_cast<double>(column), static_cast<double>(k % Z.n_rows)) +
           (to_next_row ? Place(0, share) : Place(share, 0));
}

/// A grid of series numbers. Corner (i, j) is the one before cell (i, j) in both directions.
struct Patchwork {
    const arma::mat* series;
    arma::sword rows;
    arma::sword columns;

    int at(arma::sword i, arma::sword j) const {
        const bool inside = i >= 0 && i < rows && j >= 0 && j < columns;
        return inside ? static_cast<int>((*series)(static_cast<arma::uword>(j * rows + i))) : -1;
    }

    /// The sides of each series' cells that face another series, anticlockwise.
    std::map<int, Steps> borders() const {
        std::map<int, Steps> found;
        for (arma::sword k = 0; k < rows * columns; ++k) {
            const arma::sword i = k % rows;
            const arma::sword j = k / rows;
            const arma::sword first = j * (rows + 1) + i;
            const std::array corners{first, first + rows + 1, first + rows + 2, first + 1, first};
            const std::array beyond{at(i - 1, j), at(i, j + 1), at(i + 1, j), at(i, j - 1)};
            for (std::size_t side = 0; side < 4; ++side) {
                if (beyond.at(side) != at(i, j)) {
                    found[at(i, j)].emplace(corners.at(side), corners.at(side + 1));
                }
            }
        }
        return found;
    }

    /// Pulls a staircase taut, moving no corner out of its cell. Corners on the grid's edge and
    /// where three regions meet stay put, so that neighbours get the same border.
    Path smoothed(const std::vector<arma::sword>& loop) const {
        Path corners;
        std::vector<double> play;
        for (const arma::sword corner : loop) {
            const arma::sword i = corner % (rows + 1);
            const arma::sword j = corner / (rows + 1);
            const std::set around{at(i, j), at(i - 1, j), at(i, j - 1), at(i - 1, j - 1)};
            corners.emplace_back(static_cast<double>(j) - 0.5, static_cast<double>(i) - 0.5);
            play.push_back(around.size() > 2 || around.contains(-1) ? 0 : 0.46);
        }
        const std::size_t n = loop.size() - 1;
        Path path = corners;
        for (int pass = 0; pass < 60; ++pass) {
            const Path before = path;
            for (std::size_t k = 0; k <= n; ++k) {
                const Place neighbours =
                    before[k == 0 ? n - 1 : k - 1] + before[k == n ? 1 : k + 1];
                const Place shift = 0.25 * neighbours + 0.5 * before[k] - corners[k];
                path[k] = corners[k] + Place(std::clamp(shift.real(), -play[k], play[k]),
                                             std::clamp(shift.imag(), -play[k], play[k]));
            }
        }
        return path;
    }

    /// Negative for a hole.
    arma::sword area(const std::vector<arma::sword>& loop) const {
        arma::sword sum = 0;
        for (std::size_t k = 1; k < loop.size(); ++k) {
            sum += loop[k] / (rows + 1) * (loop[k] % (rows + 1) - loop[k - 1] % (rows + 1));
        }
        return sum;
    }
};

} // namespace

arma::mat contour_lines(const arma::vec& xs, const arma::vec& ys, const arma::mat& Z,
                        const arma::vec& levels) {
    std::vector<double> flat;
    for (const double level : levels.empty() ? dozen_levels(Z) : levels) {
        for (const std::vector<arma::sword>& chain : chains_of(crossings(Z, level))) {
            Path path;
            for (const arma::sword edge : chain) {
                path.push_back(crossing_on(edge, Z, level));
            }
            const arma::mat curve = coordinates_of(path, xs, ys).t();
            flat.insert(flat.end(), curve.begin(), curve.end());
            flat.insert(flat.end(), 2, arma::datum::nan);
        }
    }
    return arma::mat(flat.data(), 2, flat.size() / 2).t();
}

std::vector<Region> region_outlines(const arma::vec& xs, const arma::vec& ys,
                                    const arma::mat& series) {
    if (xs.n_elem < 2 || ys.n_elem < 2 || !xs.is_finite() || !ys.is_finite()) {
        return {};
    }
    const Patchwork grid{&series, std::ssize(ys), std::ssize(xs)};
    std::multimap<arma::sword, Region, std::greater<>> by_area;
    for (const auto& [number, steps] : grid.borders()) {
        for (const std::vector<arma::sword>& loop : chains_of(steps)) {
            if (const arma::sword area = grid.area(loop); area > 0) {
                by_area.emplace(area, Region{number, coordinates_of(grid.smoothed(loop), xs, ys)});
            }
        }
    }
    std::vector<Region> regions;
    for (auto& [area, region] : by_area) {
        regions.push_back(std::move(region));
    }
    return regions;
}

} // namespace melon::drawing
