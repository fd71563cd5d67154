#include <melon/harness/reference.hpp>

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace melon::verify::reference {
namespace {

using Long = boost::multiprecision::number<boost::multiprecision::cpp_bin_float<300>,
                                           boost::multiprecision::et_off>;
using Row = std::vector<Long>;

/// A row's features from the shortest decimals that round to its values, and then the constant.
Row typed_row(const Design& design, arma::uword i, bool intercept) {
    Row x;
    for (const Feature& feature : design.features()) {
        const Long value(fmt::to_string(design.values(feature.attribute, arma::span(i))(0)));
        x.push_back(pow(value, feature.power));
    }
    if (intercept) {
        x.emplace_back(1);
    }
    return x;
}

/// Solves a positive definite system, whose last column is its right side.
Row solution(std::vector<Row> G) {
    const std::size_t n = G.size();
    for (std::size_t k = 0; k < n; ++k) {
        for (std::size_t i = k + 1; i < n; ++i) {
            const Long multiple = G[i][k] / G[k][k];
            for (std::size_t j = k; j <= n; ++j) {
                G[i][j] -= multiple * G[k][j];
            }
        }
    }
    Row w(n);
    for (std::size_t k = n; k-- > 0;) {
        w[k] = (G[k][n] - std::inner_product(w.begin(), w.end(), G[k].begin(), Long())) / G[k][k];
    }
    return w;
}

} // namespace

Shortest shortest_as_typed(const Design& design, const arma::vec& y, const Design& others,
                           const Terms& terms) {
    const std::size_t d = design.n_features();
    const std::size_t n = terms.intercept ? d + 1 : d;
    std::vector<Row> G(n, Row(n + 1));
    for (arma::uword i = 0; i < y.n_elem; ++i) {
        Row x = typed_row(design, i, terms.intercept);
        x.emplace_back(y(i));
        for (std::size_t j = 0; j < n; ++j) {
            for (std::size_t k = 0; k <= n; ++k) {
                G[j][k] += x[j] * x[k];
            }
        }
    }
    for (std::size_t j = 0; j < d; ++j) {
        G[j][j] += terms.ridge > 0 ? terms.ridge : 1e-140;
    }
    const Row w = solution(std::move(G));

    Shortest answer{arma::vec(n), arma::vec(others.n_rows())};
    std::ranges::transform(w, answer.coefficients.begin(),
                           [](const Long& x) { return x.convert_to<double>(); });
    for (arma::uword i = 0; i < others.n_rows(); ++i) {
        const Row x = typed_row(others, i, terms.intercept);
        answer.predictions(i) =
            std::inner_product(w.begin(), w.end(), x.begin(), Long()).convert_to<double>();
    }
    return answer;
}

} // namespace melon::verify::reference
