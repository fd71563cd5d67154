#include <melon/base/limits.hpp>
#include <melon/base/progress.hpp>
#include <melon/design/blocks.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

namespace melon::lda {
namespace {

struct Classes {
    arma::mat gaps;
    arma::mat apart; // ‖δ‖²; infinite where class i cannot be chosen for a row of class c
    arma::vec log_weights;
    arma::vec log_weights_without;
};

Classes whitened_classes(const Whitening& w, Priors priors) {
    const arma::uword N = w.sizes.n_elem;
    const arma::mat gaps = w.whiten(w.gaps);
    const arma::mat exact = fit(w, priors).solution->exact.centres;
    arma::mat apart(N, N);
    for (arma::uword c = 0; c < N; ++c) {
        apart.col(c) = arma::sum(arma::square(gaps.each_col() - gaps.col(c))).t();
        for (arma::uword i = 0; i < N; ++i) {
            if (w.sizes(i) == 0 || arma::any(exact.col(i) != exact.col(c))) {
                apart(i, c) = arma::datum::inf;
            }
        }
    }
    return priors == Priors::equal
               ? Classes{gaps, apart, arma::vec(N), arma::vec(N)}
               : Classes{gaps, apart, arma::log(w.sizes), arma::log(w.sizes - 1)};
}

/// ## Leaving one row out (留一法)
///
/// Leave-one-out needs no refitting at all. Let $x$ belong to class $c$, and put
/// $r = x - \mu_c$ and $a = m_c/(m_c - 1)$. Without $x$ the class mean is $\mu_c - r/(m_c - 1)$, so
/// $x$ lies $ar$ from it. Joining $x$ to the other $m_c - 1$ rows adds
/// $\frac{m_c - 1}{m_c}(ar)(ar)^\top$ to the scatter, so without $x$ it is $S_w - a\,rr^\top$. In
/// whitened coordinates that is $I - a\,rr^\top$, and multiplying out confirms its inverse:
///
/// $$(I - a\,rr^\top)^{-1} = I + \frac{a\,rr^\top}{1 - ah}, \qquad h = r^\top r.$$
///
/// With $\delta = \mu_c - \mu_i$ and $g = r^\top\delta$, the squared distance of $x$ from another
/// class $i$ is therefore $h + 2g + \lVert\delta\rVert^2 + a(h + g)^2/(1 - ah)$. From its own class
/// it is $a^2h/(1 - ah)$.
///
/// Below, `lengths` has each row's $h$, and `along` its products $r^\top(\mu_i - \mu)$.
/// The formula fails where the row is all of its class, or nearly all of a direction's scatter. Such a row's
/// scores are left at zero and `refit` is set.
arma::mat scores_left_out(const arma::vec& lengths, const arma::mat& along,
                          const arma::uvec& labels, const Whitening& w, const Classes& classes,
                          arma::subview_col<arma::uword> refit) {
    const double half_freedom = (w.degrees_of_freedom() - 1) / 2;
    arma::mat scores(arma::size(along));
    for (arma::uword k = 0; k < along.n_rows; ++k) {
        const arma::uword c = labels(k);
        const double a = w.sizes(c) / (w.sizes(c) - 1);
        const double h = lengths(k);
        if (w.sizes(c) == 1 || half_freedom == 0 || 1 - (a * h) < 1e-3) {
            refit(k) = 1;
            continue;
        }
        for (arma::uword i = 0; i < scores.n_cols; ++i) {
            const double g = along(k, c) - along(k, i);
            const double squared =
                h + (2 * g) + classes.apart(i, c) + (a * (h + g) * (h + g) / (1 - (a * h)));
            scores(k, i) = classes.log_weights(i) - (half_freedom * squared);
        }
        scores(k, c) = classes.log_weights_without(c) - (half_freedom * a * a * h / (1 - (a * h)));
    }
    return scores;
}

} // namespace

/// @fold Leaving each row out, by the formula or else by a fit
Prediction by_leaving_out(const Dataset& data, const FitOptions& options) {
    const arma::uword m = data.design.n_rows();
    limits::require_memory(static_cast<double>(m * options.classes), "the class probabilities");
    const Whitening w = whitening(data.design, data.labels, options);
    const Classes classes = whitened_classes(w, options.priors);
    const Design residual = w.residual.with_features(w.factor.independent);
    const arma::vec h = w.factor.root.inverse().leverages(residual);

    Prediction prediction{.labels = arma::uvec(m), .probabilities = arma::mat(m, options.classes)};
    arma::uvec refit(m);
    for_each_product(residual, w.factor.root.back(classes.gaps), [&](const Block& block) {
        decide(scores_left_out(h(block.rows), block.X, data.labels(block.rows), w, classes,
                               refit(block.rows)),
               block.rows, prediction);
    });

    const arma::uvec rows = arma::find(refit);
    Progress progress("leave-one-out", rows.n_elem);
    parallel_for(rows.n_elem, [&](std::size_t k) {
        const arma::uword row = rows(k);
        auto others = arma::regspace<arma::uvec>(0, m - 1);
        others.shed_row(row);
        const Prediction one = fit(data.design.with_rows(others), data.labels(others), options)
                                   .predict(data.design.with_rows({row}));
        prediction.labels(row) = one.labels(0);
        prediction.probabilities.row(row) = one.probabilities;
        progress.advance();
    });
    return prediction;
}
/// @unfold

} // namespace melon::lda
