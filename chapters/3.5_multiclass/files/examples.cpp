#include <melon/multiclass/files/examples.hpp>

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace melon::multiclass {
namespace {

/// The points of `shape`, turned about the origin by each of n equal parts of a circle.
arma::mat turned(const arma::mat& shape, arma::uword n) {
    arma::mat points;
    for (arma::uword k = 0; k < n; ++k) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(n);
        const arma::mat turn{{std::cos(angle), std::sin(angle)},
                             {-std::sin(angle), std::cos(angle)}};
        points = arma::join_cols(points, shape * turn);
    }
    return points;
}

/// The rows hold N classes of equal size, one after the other.
Dataset as_dataset(arma::mat X, arma::uword N) {
    const arma::uvec labels = arma::repelem(arma::regspace<arma::uvec>(0, N - 1), X.n_rows / N, 1);
    return {.design = std::move(X), .classes = numbered_classes(N), .labels = labels};
}

} // namespace

std::vector<std::string> numbered_classes(arma::uword N) {
    std::vector<std::string> names;
    for (arma::uword k = 1; k <= N; ++k) {
        names.push_back(fmt::format("C{}", k));
    }
    return names;
}

Example binary_example() {
    return {.classes = numbered_classes(4),
            .code = {{-1, +1, -1, +1, +1},
                     {+1, -1, -1, +1, -1},
                     {-1, +1, +1, -1, +1},
                     {-1, -1, +1, +1, -1}},
            .word = {-1, -1, +1, -1, +1}};
}

Example ternary_example() {
    return {.classes = numbered_classes(4),
            .code = {{-1, -1, +1, +1, -1, +1, +1},
                     {-1, 0, 0, 0, +1, -1, 0},
                     {+1, +1, -1, -1, -1, +1, -1},
                     {-1, +1, 0, +1, -1, 0, +1}},
            .word = {-1, +1, +1, -1, +1, -1, +1}};
}

Example animal_example() {
    return {.classes = {"cat", "dog", "bird", "fish"},
            .code = {{+1, -1, +1}, {-1, +1, +1}, {+1, -1, -1}, {-1, +1, -1}},
            .word = {+1, -1, +1}};
}

Scene four_classes() {
    // A ring of samples about each corner of a square. The new one is nearest to C3, then to C1,
    // C2 and C4, and each pair votes for the nearer.
    const arma::mat corners{{2, 2}, {-2, -2}, {-2, 2}, {2, -2}};
    const arma::mat ring = turned(arma::eye(1, 2), 8);
    return {
        as_dataset(arma::repelem(corners, 8, 1) + arma::repmat(ring, 4, 1), 4), {{-1.5, 2.5}}, 1};
}

Scene pinwheel() {
    const arma::mat blade = arma::join_rows(arma::linspace(-2, 6, 11), 2 * arma::ones(11));
    return {as_dataset(turned(blade, 3), 3), {{0.3, 0.2}}, 0.01};
}

} // namespace melon::multiclass
