#include <melon/base/limits.hpp>
#include <melon/design/leaders.hpp>
#include <melon/design/room.hpp>
#include <melon/design/typical.hpp>
#include <melon/linalg/dependences.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linalg/row_space.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/multiclass/fit.hpp>
#include <melon/multiclass/softmax.hpp>
#include <melon/multiclass/softmax_fit.hpp>
#include <melon/multiclass/solver/softmax_descent.hpp>
#include <melon/multiclass/solver/softmax_passes.hpp>

#include <algorithm>
#include <cmath>

namespace melon::multiclass::softmax {
namespace {

// Each label's place among the classes that have rows.
arma::uvec renumbered(const arma::uvec& labels, const arma::uvec& sizes) {
    const arma::uvec place = arma::cumsum(sizes > 0) - 1;
    return place(labels);
}

/// ### The table's own units
///
/// The descent works on features that are centred on a typical value, and multiplied by
/// $s_j = 1/\sqrt{\sigma_j^2 + \lambda_j/m}$, so that units and offsets cannot upset it. A weight $v_j$ on
/// such a feature is $w_j = s_j v_j$ on the original, and its ridge is $\lambda_j s_j^2$. The default
/// is $\lambda_j = \sigma_j^2$, as for the logistic learner. Constant features get no weight. Without a
/// ridge, dependent ones are set aside too. With any `--ridge`, each $w_k$ is then made as short as its
/// scores allow, as in [section 3.3](3.3.md).
/// @fold Into these units, and back
Fit fit_rows(const Design& design, const arma::uvec& labels, const Options& options,
             bool in_doubt) {
    const arma::uword d = design.n_features();
    const arma::uvec sizes = class_sizes(design, labels, options.classes);
    Fit fit{
        .B = arma::mat(d + 1, options.classes), .classes = arma::find(sizes), .converged = true};
    if (fit.classes.n_elem == 1) {
        return fit;
    }

    const Spread features = spread(design);
    const bool unridged = options.ridge == 0;
    const std::optional<Dependences> found =
        options.ridge ? std::optional(find_dependences(design)) : std::nullopt;
    const arma::uvec kept =
        found && unridged ? found->factor.independent : arma::uvec(arma::find(features.sd));
    const arma::vec variance = arma::square(features.sd(kept));
    const arma::vec lambda =
        options.ridge ? arma::vec(kept.n_elem, arma::fill::value(*options.ridge)) : variance;
    const arma::vec s = 1 / arma::sqrt(variance + lambda / design.total_weight());
    const arma::vec centre = typical_values(design);
    const Problem problem{design.centred(centre).with_features(kept).scaled(s).with_constant(),
                          renumbered(labels, sizes), fit.classes.n_elem,
                          arma::join_cols(lambda % s % s, arma::vec{0.0})};

    const Minimum minimum = minimise(problem);
    arma::mat W(d, problem.N);
    W.rows(kept) = arma::diagmat(s) * minimum.B.head_rows(kept.n_elem);
    const arma::mat B = arma::join_cols(W, minimum.B.tail_rows(1) - centre.t() * W);
    fit.B.cols(fit.classes) = found ? found->shortest(B) : B;
    fit.loss = minimum.loss;
    fit.steps = minimum.steps;
    fit.passes = minimum.passes;
    fit.converged =
        minimum.converged && ((!unridged && !in_doubt) || proves_minimum(problem, minimum.B));
    fit.entangled = found && unridged ? found->factor.entangled() : arma::uvec();
    return fit;
}
/// @unfold

/// With a ridge and far more features than rows, each $w_k$ is a combination of the rows, as in
/// [section 3.3](3.3.md). So the fit needs only $m$ features.
/// @fold The fit to a wide table
Fit fit_wide(const Design& design, const arma::uvec& labels, const Options& options) {
    const arma::vec unit = options.ridge
                               ? arma::vec(arma::ones(design.n_features()))
                               : 1 / arma::sqrt(logistic_regression::standardised_ridge(design));
    const arma::vec centre = typical_values(design);
    const auto [Q, Z] = row_space(design.centred(centre).scaled(unit));
    Fit result = fit_rows(Z, labels, {options.ridge.value_or(1), options.classes}, false);
    const arma::mat W = arma::diagmat(unit) * (Q * result.B.head_rows(Q.n_cols));
    result.B = arma::join_cols(W, result.B.tail_rows(1) - centre.t() * W);
    return result;
}
/// @unfold

/// A row with a wild value outweighs all others in $H$, and makes every step look like the last. (The
/// default ridge grows with that value, and tames it.) So we first leave such rows out. If they then
/// have no loss at all, they have no gradient either, and the answer stands. Otherwise they take part,
/// and the test above has to confirm the result.
/// @fold The fit with wild rows
Fit fit_wild(const Design& design, const arma::uvec& labels, const Options& options,
             const arma::uvec& tame) {
    Fit without = fit_rows(design.with_rows(tame), labels(tame), options, false);
    arma::uvec wild = arma::regspace<arma::uvec>(0, labels.n_elem - 1);
    wild.shed_rows(tame);
    const arma::mat P = without.predict(design.with_rows(wild)).probabilities;
    if (without.converged && without.entangled.is_empty() &&
        arma::approx_equal(P, one_hot(labels(wild), options.classes), "absdiff", 0)) {
        return without;
    }
    return fit_rows(design, labels, options, true);
}
/// @unfold

} // namespace

/// The entry point chooses among these.
/// @fold Choosing among these
Fit fit(const Design& design, const arma::uvec& labels, const Options& options) {
    const SerialBlas serial_blas;
    const Options settled{options.ridge,
                          std::max(options.classes, labels.is_empty() ? 1 : labels.max() + 1)};
    class_sizes(design, labels, settled.classes); // checks the arguments
    const arma::uword d = design.n_features();
    limits::require_memory(20.0 * static_cast<double>((d + 1) * settled.classes),
                           "softmax's weights");
    if (const arma::uvec tame =
            options.ridge ? rows_within(design, remote::in_squares) : arma::uvec();
        options.ridge && tame.n_elem < labels.n_elem) {
        return tame.is_empty() ? fit_rows(design, labels, settled, true)
                               : fit_wild(design, labels, settled, tame);
    }
    return d > 2 * labels.n_elem && options.ridge != 0 ? fit_wide(design, labels, settled)
                                                       : fit_rows(design, labels, settled, false);
}
/// @unfold

/// The class is chosen by the scores, which stay apart when the probabilities have rounded together.
/// @fold Predicting
Prediction Fit::predict(const Design& design) const {
    const arma::uword m = design.n_rows();
    limits::require_memory(static_cast<double>(m * B.n_cols), "the probabilities");
    Prediction prediction{.labels = arma::uvec(m), .probabilities = arma::mat(m, B.n_cols)};
    const arma::mat present = B.cols(classes);
    for_each_slice(design.with_constant(), B.n_cols, [&](const Block& block) {
        const arma::mat Z = block.X * present;
        prediction.labels(block.rows) = classes(leaders(Z).column);
        const arma::mat P = normalised(Z);
        for (arma::uword k = 0; k < classes.n_elem; ++k) {
            prediction.probabilities(block.rows, classes(k)) = P.col(k);
        }
    });
    return prediction;
}
/// @unfold

} // namespace melon::multiclass::softmax
