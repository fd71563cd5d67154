#include <melon/design/neighbours.hpp>
#include <melon/harness/harness.hpp>

#include <algorithm>

namespace melon::verify {
namespace {

/// The definition, for one point.
arma::uvec neighbours_by_sorting(const arma::mat& points, arma::uword i, arma::uword k) {
    arma::rowvec distance(points.n_cols);
    for (arma::uword c = 0; c < points.n_rows; ++c) {
        distance += arma::square(points.row(c) - points(c, i));
    }
    distance(i) = arma::datum::inf;
    arma::uvec nearest(k);
    for (arma::uword& next : nearest) {
        next = static_cast<arma::uword>(std::ranges::min_element(distance) - distance.begin());
        distance(next) = arma::datum::inf;
    }
    return nearest;
}

void expect_true_neighbours(const std::string& name, const arma::mat& points, arma::uword k) {
    const Context on(name);
    arma::umat alone;
    with_threads(1, [&] { alone = nearest_neighbours(points, k); });
    with_threads(3,
                 [&] { expect_equal("on three threads", nearest_neighbours(points, k), alone); });
    for (const arma::uword i :
         Random().sample(points.n_cols, std::min<arma::uword>(points.n_cols, 60))) {
        expect_equal("neighbours", alone.col(i), neighbours_by_sorting(points, i, k));
    }
}

CHECK(agreement, "", "The neighbour search equals sorting all distances") {
    Random random;
    expect_true_neighbours("a line", random.normal(1, 1500), 5);
    expect_true_neighbours("a plane", random.normal(2, 2049), 1);
    expect_true_neighbours("twenty dimensions", random.normal(20, 700), 5);
    expect_true_neighbours("more neighbours than a leaf holds", random.normal(3, 260), 140);
    expect_true_neighbours("two points", random.normal(3, 2), 1);
    expect_true_neighbours("all the others", random.normal(3, 6), 5);
}

CHECK(agreement, "",
      "The neighbour search is exact with ties, copies, and distances lost in rounding") {
    Random random;
    expect_true_neighbours("a lattice", arma::round(2 * random.normal(3, 1200)), 5);
    expect_true_neighbours("many copies", arma::round(random.uniform(2, 900)), 5);
    expect_true_neighbours("one point, copied", arma::ones(4, 300), 3);
    expect_true_neighbours("no coordinates", arma::mat(0, 9), 2);
    expect_true_neighbours("an offset", 1e9 + random.normal(4, 600), 5);
    expect_true_neighbours("huge", 1e100 * random.normal(4, 600), 5);
    expect_true_neighbours("tiny", 1e-100 * random.normal(4, 600), 5);
    for (const double width : {1e-2, 1e-4, 1e-9}) {
        expect_true_neighbours("tight clusters",
                               arma::round(random.uniform(2, 600)) + width * random.normal(2, 600),
                               5);
    }
    arma::mat with_outlier = random.normal(3, 600);
    with_outlier(1, 17) = 1e25;
    expect_true_neighbours("an outlier", with_outlier, 5);
}

} // namespace
} // namespace melon::verify
