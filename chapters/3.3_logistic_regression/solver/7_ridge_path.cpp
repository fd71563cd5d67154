#include <melon/design/parallel.hpp>
#include <melon/design/typical.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/linalg/row_space.hpp>
#include <melon/logistic_regression/ridge.hpp>
#include <melon/logistic_regression/solver/problem.hpp>

#include <cmath>

namespace melon::logistic_regression {
namespace {

/// ## A path of ridges (正则化路径)
///
/// To choose a ridge, each fold is fitted under twenty of them, from the strongest to the weakest. The
/// strongest leaves $w$ near zero, and each minimiser is a good start for the next.
///
/// More can be kept than the start. A pass over the rows computes only (3.27) and its derivatives, and none of
/// them depends on the ridge. So the last pass under one ridge is also the first under the next, and an old
/// Hessian needs only a new diagonal. Where the ridge has become too weak to matter, no pass is made at all.
class RememberedLoss {
public:
    explicit RememberedLoss(const Problem& problem) : problem_(&problem) {}

    Expansion with_ridge(const arma::vec& ridge, const arma::vec& gamma, bool with_hessian) {
        if (with_hessian || !arma::approx_equal(gamma, point_, "absdiff", 0)) {
            point_ = gamma;
            Expansion there = problem_->expand(gamma, with_hessian);
            last_ = {there.value, there.gradient,
                     std::move(with_hessian ? there.hessian : last_.hessian)};
        }
        return {last_.value + (arma::dot(ridge, arma::square(gamma)) / 2),
                last_.gradient + ridge % gamma, with_hessian ? hessian(ridge) : Bordered()};
    }

    /// Empty before the first pass.
    Bordered hessian(const arma::vec& ridge) const {
        Bordered H = last_.hessian;
        H.add_to_diagonal(ridge);
        return H;
    }

private:
    const Problem* problem_;
    arma::vec point_;
    Expansion last_;
};

/// The iteration stops when its next step would lower the loss by less than $10^{-8}$ of itself. That step
/// is still added to the answer, since it costs no pass. Without a ridge there may be no minimiser, so that
/// case is left to the whole solver, and so is any other that fails to converge.
arma::mat follow_path(const Design& X, const arma::vec& y, const arma::vec& ridges,
                      const arma::vec& unit) {
    const arma::uword d = X.n_features();
    const Rows rows{X, 2 * y - 1};
    const Problem problem(rows, arma::vec(d), typical_values(X));
    RememberedLoss loss(problem);
    arma::vec gamma(d + 1);
    gamma(d) = std::log(rows.count(1) / rows.count(-1));

    arma::mat B(d + 1, ridges.n_elem);
    for (arma::uword k = 0; k < ridges.n_elem; ++k) {
        const arma::vec ridge = arma::join_cols(ridges(k) * unit, arma::vec{0.0});
        Minimum found;
        if (ridges(k) > 0) {
            found = minimise(std::bind_front(&RememberedLoss::with_ridge, &loss, ridge), gamma,
                             {.hessian_cost = problem.hessian_cost(),
                              .hessian = loss.hessian(ridge),
                              .tolerance = 1e-4});
        }
        if (found.converged) {
            gamma = found.point;
            B.col(k) = problem.coordinates().beta(gamma + found.step);
        } else {
            B.col(k) = fit(X, y, {.ridge = ridge.head(d), .standard_errors = false}).beta();
        }
    }
    return B;
}

} // namespace

/// A table with far more features than rows is narrowed as before, once for all the ridges.
arma::mat fit_path(const Design& design, const arma::vec& y, const arma::vec& ridges,
                   const arma::vec& unit) {
    const SerialBlas serial_blas;
    require_no_wild_rows(design);
    if (design.n_features() <= 2 * design.n_rows()) {
        return follow_path(design.compacted(), y, ridges, unit);
    }
    const Narrowed narrow(design, unit, wild_features(design));
    const Design& Z = narrow.table();
    return narrow.widened(follow_path(Z, y, ridges, narrow.ridge() * arma::ones(Z.n_features())));
}

/// @fold The path in each fold
std::vector<Predictor> predictors_of(const arma::mat& B, arma::uword positive) {
    std::vector<Predictor> models;
    for (arma::uword k = 0; k < B.n_cols; ++k) {
        Fit model;
        model.set_beta(B.col(k));
        models.emplace_back([model, positive](const Design& design) {
            return with_positive_at(positive, model.predict(design));
        });
    }
    return models;
}

RidgePath ridge_path(const Dataset& data, const arma::vec& ridges, bool standardised,
                     std::uint64_t seed) {
    return validate_ridges(
        data, ridges, seed, [&](const Dataset& rows, arma::uword, const arma::vec& falling) {
            const arma::vec unit = unit_ridge(rows.design, standardised);
            return predictors_of(fit_path(rows.design, rows.is_positive(), falling, unit),
                                 rows.positive.value_or(1));
        });
}
/// @unfold

} // namespace melon::logistic_regression
