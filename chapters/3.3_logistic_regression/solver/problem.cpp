#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/scaling.hpp>
#include <melon/logistic_regression/solver/problem.hpp>
#include <melon/logistic_regression/stable.hpp>

namespace melon::logistic_regression {

Rows Rows::only(const arma::uvec& rows) const {
    return {X.with_rows(rows), sign(rows)};
}

double Rows::count(double class_sign) const {
    return counts().is_empty()
               ? (static_cast<double>(sign.n_elem) + (class_sign * arma::accu(sign))) / 2
               : arma::accu(counts() % (1 + class_sign * sign)) / 2;
}

arma::vec Rows::margins(const arma::vec& beta) const {
    return sign % product(X.with_constant(), beta);
}

double Rows::loss(const arma::vec& beta) const {
    return weighted_sum(row_terms(margins(beta)).loss, counts());
}

/// Weight that moves between dependent features leaves $w^\top(x - \bar x)$ as it is. So the
/// intercept only has to keep the score at the mean, $w^\top \bar x + b$, unchanged.
arma::vec Basis::reduced(const arma::vec& beta) const {
    const arma::vec w = beta.head(mean.n_elem);
    const arma::vec kept = w(factor.independent) + factor.dependence * w(factor.followers);
    arma::vec moved = w;
    moved(factor.independent) -= kept;
    return arma::join_cols(kept, arma::vec{beta.back() + arma::dot(mean, moved)});
}

arma::vec Basis::completed(const arma::vec& beta) const {
    arma::vec all(mean.n_elem + 1);
    all(factor.independent) = beta.head(factor.rank());
    all.back() = beta.back();
    return shortest(all);
}

/// The intercept is among them if some dependence adds up to a constant other than zero.
arma::uvec Basis::undetermined() const {
    if (factor.dependent.is_empty()) {
        return {};
    }
    const arma::vec constants = mean - factor.implied(mean);
    const arma::vec rounding = 1e-12 * factor.implied_size(mean);
    return arma::any(arma::abs(constants(factor.dependent)) > rounding(factor.dependent))
               ? arma::uvec(arma::join_cols(factor.entangled(), arma::uvec{mean.n_elem}))
               : factor.entangled();
}

arma::mat Coordinates::beta(const arma::mat& gamma) const {
    return T.is_empty() ? Scaling{centre, arma::ones(centre.n_elem)}.to_table(gamma) : T * gamma;
}

arma::vec Coordinates::gamma(const arma::vec& beta) const {
    return Scaling{centre, arma::ones(centre.n_elem)}.from_table(beta);
}

Problem::Problem(Rows rows, const arma::vec& ridge, arma::vec centre)
    : rows_(std::move(rows)), ridge_(arma::join_cols(ridge, arma::vec{0.0})),
      coordinates_{std::move(centre)}, Z_(coordinates_.columns(rows_.X)), packed_(Z_) {}

arma::uvec Problem::rows_of(arma::uword label) const {
    const arma::vec& sign = rows_.sign;
    const double class_sign = label == 1 ? 1 : -1;
    // arma::find tests each row, and the processor mispredicts half of those tests.
    arma::uvec rows(sign.n_elem + 1, arma::fill::none);
    arma::uword found = 0;
    for (arma::uword i = 0; i < sign.n_elem; ++i) {
        rows[found] = i;
        found += static_cast<arma::uword>(sign[i] * class_sign > 0);
    }
    return rows.head(found);
}

double Problem::hessian_cost() const {
    // A pass without it waits for memory, and a matrix product does not: hence the 40.
    const auto n = static_cast<double>(packed_.numeric().n_elem);
    const auto codes = static_cast<double>(packed_.codes_per_row());
    const auto outer = static_cast<double>(packed_.n_outer());
    const auto per_row = static_cast<double>(Z_.n_features()) / static_cast<double>(Z_.n_rows());
    const double products = (n * n / 40) + (codes * (2 + (n / 2) + (codes / 2)));
    const double factoring = per_row * outer * ((outer / 40) + (codes > 0 ? 10 : 0));
    return 1 + ((products + factoring) / (n + (codes > 0 ? 10 + (2 * codes) : 0)));
}

StepEffect Problem::effect(const arma::vec& gamma, const arma::vec& step) const {
    const StepEffect zero{0, arma::vec(gamma.n_elem), arma::vec(gamma.n_elem)};
    const Packed& Z = packed_;
    return sum_over_blocks(Z.numbers(), zero, [&](const Block& block, StepEffect& sum) {
        arma::vec q = logistic(-rows_.sign(block.rows) % Z.times(block, gamma));
        const arma::vec matters = arma::sign(q);
        block.X.rows(arma::find(q == 0)).zeros();
        weigh(q, rows_.counts(), block.rows);
        sum.movement = std::max(sum.movement, arma::norm(matters % Z.times(block, step), "inf"));
        arma::vec squares(block.X.n_cols);
        for (arma::uword j = 0; j < block.X.n_cols; ++j) {
            squares(j) = arma::dot(block.X.col(j), block.X.col(j));
        }
        sum.squared_lengths(Z.numeric()) += squares;
        sum.gross_gradient(Z.numeric()) += arma::sqrt(squares) * arma::norm(q);
        Z.add_by_level(sum.squared_lengths, block.rows, matters);
        Z.add_by_level(sum.gross_gradient, block.rows, q);
    });
}

std::unique_ptr<LogLoss> Problem::on_rows(const arma::uvec& rows, const arma::vec& weights) const {
    auto part = std::make_unique<Problem>(*this);
    part->rows_ = {rows_.X.with_rows(rows).weighted(weights), rows_.sign(rows)};
    part->Z_ = Z_.with_rows(rows).compacted().weighted(weights);
    part->packed_ = Packed(part->Z_);
    return part;
}

} // namespace melon::logistic_regression
