#include <melon/base/limits.hpp>
#include <melon/design/argmax.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/scaling.hpp>
#include <melon/design/typical.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linalg/row_space.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/multiclass/fit.hpp>
#include <melon/multiclass/softmax_fit.hpp>
#include <melon/multiclass/solver/softmax_loss.hpp>

#include <algorithm>
#include <cmath>

namespace melon::multiclass::softmax {
namespace {

/// ### From the start to the minimiser
///
/// With all $w_k = 0$, the gradient vanishes in $b$ when $p_k = m_k/m$, so $b_k = \ln m_k$ is the
/// natural start. With a ridge there is nothing to prove, unless the table has a wild value. Its row
/// outweighs all others in $H$, and makes every step look like the last. So we go on until the step changes
/// no score by $10^{-4}$, and the test above has to confirm the result.
Minimum find_minimum(const Loss& loss, bool wild) {
    arma::mat B(loss.Z().n_features(), loss.classes());
    B.tail_rows(1) = arma::log(label_totals(loss.labels(), B.n_cols, loss.Z().row_weights())).t();
    B.each_col() -= arma::mean(B, 1);

    const bool in_doubt = wild || !loss.has_ridge();
    const IterationPlan plan{.final_hessian = in_doubt && std::isfinite(loss.hessian_cost()),
                             .tolerance = 1e-11,
                             .max_steps = loss.has_ridge() ? 20'000U : 2000U};
    Minimum minimum = minimise_from_sample(loss, arma::vectorise(B), plan);
    while (in_doubt && minimum.converged) {
        const Evidence evidence = examine(loss, minimum);
        if (!wild || evidence.movement < 1e-4 || minimum.steps >= plan.max_steps) {
            minimum.converged = evidence.overlap && evidence.movement < 1e-4;
            break;
        }
        Minimum next =
            minimise(loss, minimum.point + minimum.step / std::max(evidence.movement, 1.0), plan);
        next.steps += minimum.steps + 1;
        next.passes += minimum.passes;
        minimum = std::move(next);
    }
    return minimum;
}

/// ### The table's own units
///
/// The loop works on features that are centred on a typical value, and multiplied by
/// $s_j = 1/\sqrt{\sigma_j^2 + \lambda_j/m}$, so that units and offsets cannot upset it. A weight $v_j$ on
/// such a feature is $w_j = s_j v_j$ on the original, and its ridge is $\lambda_j s_j^2$. The default
/// is $\lambda_j = \sigma_j^2$, as for the logistic learner. Constant features get no weight. Without a
/// ridge, dependent ones are set aside too. With any `--ridge`, each $w_k$ is then made as short as its
/// scores allow, as in [logistic regression](3.3-solver.md).
Fit fit_rows(const Design& design, const arma::uvec& labels, const arma::uvec& sizes,
             std::optional<double> ridge, bool wild) {
    Fit fit;
    fit.classes = arma::find(sizes);
    arma::mat B(design.n_features() + 1, sizes.n_elem);
    fit.set_coefficients(B);
    if (fit.classes.n_elem == 1) {
        fit.converged = true;
        return fit;
    }

    const arma::vec sd = spread(design).sd;
    const std::optional<Dependences> found =
        ridge ? std::optional(find_dependences(design)) : std::nullopt;
    const arma::uvec kept =
        found && ridge == 0 ? found->factor.independent : arma::uvec(arma::find(sd));
    const arma::vec variance = arma::square(sd(kept));
    const arma::vec lambda = ridge ? arma::vec(kept.n_elem, arma::fill::value(*ridge)) : variance;
    const Design X = design.with_features(kept);
    Scaling units{typical_values(X), 1 / arma::sqrt(variance + lambda / X.total_weight())};
    units.scale(packable(X)).ones();                      // so that they stay packed
    const arma::uvec place = arma::cumsum(sizes > 0) - 1; // among the classes that have rows
    const Loss loss(units.applied_to(X).with_constant(), place(labels), fit.classes.n_elem,
                    lambda % arma::square(units.scale));

    const Minimum minimum = find_minimum(loss, wild);
    const arma::mat V = loss.as_matrix(minimum.point);
    B(arma::join_cols(kept, arma::uvec{sd.n_elem}), fit.classes) =
        units.to_table(V.each_col() - arma::mean(V, 1));
    fit.set_coefficients(found ? found->shortest(B) : B);
    fit.loss = minimum.at.value - loss.penalty(minimum.point);
    fit.steps = minimum.steps;
    fit.passes = minimum.passes;
    fit.converged = minimum.converged;
    fit.entangled = found && ridge == 0 ? found->factor.entangled() : arma::uvec();
    return fit;
}

} // namespace

/// With a ridge and far more features than rows, each $w_k$ is a combination of the rows, as in
/// [logistic regression](3.3-solver.md). So the fit needs only $m$ features. The default ridge grows with a
/// wild value, and makes it harmless.
Fit fit(const Design& design, const arma::uvec& labels, const FitOptions& options) {
    const SerialBlas serial_blas;
    const arma::uword N = std::max(options.classes, labels.is_empty() ? 1 : labels.max() + 1);
    const arma::uvec sizes = class_sizes(design, labels, N);
    require_no_wild_rows(design);
    const arma::uword d = design.n_features();
    limits::require_memory(30.0 * static_cast<double>((d + 1) * N), "softmax's weights");
    const arma::uvec wild = options.ridge ? wild_features(design) : arma::uvec();
    if (d <= 2 * labels.n_elem || options.ridge == 0) {
        return fit_rows(design, labels, sizes, options.ridge, !wild.is_empty());
    }
    const Narrowed narrow(design,
                          options.ridge ? arma::vec(*options.ridge * arma::ones(d))
                                        : logistic_regression::standardised_ridge(design),
                          wild);
    Fit result = fit_rows(narrow.table(), labels, sizes, narrow.ridge(), !wild.is_empty());
    result.set_coefficients(narrow.widened(result.coefficients()));
    return result;
}

/// The class is chosen by the scores, which stay apart when the probabilities have rounded together.
arma::mat Fit::scores(const Design& design) const {
    return product(design.with_constant(), coefficients());
}

Prediction Fit::predict(const Design& design) const {
    const arma::uword m = design.n_rows();
    const arma::mat B = coefficients();
    limits::require_memory(static_cast<double>(m * B.n_cols), "the probabilities");
    Prediction prediction{.labels = arma::uvec(m), .probabilities = arma::mat(m, B.n_cols)};
    for_each_product(design.with_constant(), B.cols(classes), [&](const Block& block) {
        const arma::mat& Z = block.X;
        prediction.labels(block.rows) = classes(argmax(Z).column);
        const arma::mat P = normalised(Z);
        for (arma::uword k = 0; k < classes.n_elem; ++k) {
            prediction.probabilities(block.rows, classes(k)) = P.col(k);
        }
    });
    return prediction;
}

} // namespace melon::multiclass::softmax
