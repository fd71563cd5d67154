#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/logistic_regression/solver/solve.hpp>
#include <melon/optimise/linear_programme.hpp>

namespace melon::logistic_regression {

double multiple_needed(const arma::vec& wanted, const arma::vec& heights) {
    const arma::uvec rising = arma::find(wanted > 0 && heights > 0);
    return rising.is_empty() ? 0 : arma::max(wanted(rising) / heights(rising));
}

void Certificate::extend(const Certificate& more, const arma::vec& heights,
                         const arma::vec& more_heights) {
    const double c = 1 + (2 * multiple_needed(-more_heights(strict), heights(strict)));
    direction = more.direction + c * direction;
    strict = arma::join_cols(strict, more.strict);
}

Separation Certificate::verdict(arma::uword rows) const {
    if (strict.is_empty()) {
        return Separation::none;
    }
    return strict.n_elem == rows ? Separation::complete : Separation::quasi;
}

/// Typed values are exact, and doubles are not: $0.1 + 0.2$ and $0.3$ are a tie in the file. So an
/// entry that rounding alone could have made counts as zero.
Certificate separate_within(const Rows& rows, const arma::mat& N, const arma::vec& c) {
    const arma::uword m = rows.X.n_rows();
    if (N.is_empty()) {
        return {arma::vec(N.n_rows), {}};
    }
    limits::require_memory(3 * static_cast<double>(m * N.n_cols), "the test of separation");
    const arma::rowvec offsets = arma::abs(c).t() * arma::abs(N.head_rows(c.n_elem));
    arma::mat A(m, N.n_cols, arma::fill::none);
    for_each_block(rows.X.centred(c).with_constant(), [&](const Block& block) {
        arma::mat entries = block.X * N;
        arma::mat noise = programme_tolerance * arma::abs(block.X) * arma::abs(N);
        noise.each_row() += 4 * arma::datum::eps * offsets;
        entries.elem(arma::find(arma::abs(entries) <= noise)).zeros();
        A.rows(block.rows) = entries.each_col() % rows.sign(block.rows);
    });
    Certificate found = separate(A);
    found.direction = N * found.direction;
    found.direction.back() -= arma::dot(c, found.direction.head(c.n_elem));
    return found;
}

} // namespace melon::logistic_regression
