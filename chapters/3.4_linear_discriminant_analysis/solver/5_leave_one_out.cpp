#include <melon/base/limits.hpp>
#include <melon/base/progress.hpp>
#include <melon/design/blocks.hpp>
#include <melon/linalg/triangle.hpp>
#include <melon/linear_discriminant_analysis/solver/shortcuts.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

namespace melon::lda {
namespace {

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
/// @fold Leaving each row out
class LeaveOneOut {
public:
    LeaveOneOut(const Whitening& w, Priors priors)
        : w_(&w), priors_(priors), inverse_(invert_triangle(w.factor.R)), gaps_(w.whiten(w.gaps)),
          apart_(w.sizes.n_elem, w.sizes.n_elem) {
        const arma::mat exact = fit(w, priors).spaces->exact.centres;
        for (arma::uword c = 0; c < w.sizes.n_elem; ++c) {
            apart_.col(c) = arma::sum(arma::square(gaps_.each_col() - gaps_.col(c))).t();
            for (arma::uword i = 0; i < w.sizes.n_elem; ++i) {
                if (w.sizes(i) == 0 || arma::any(exact.col(i) != exact.col(c))) {
                    apart_(i, c) = arma::datum::inf;
                }
            }
        }
    }

    /// Sets refit(row) where the row is all of its class, or nearly all of a direction's scatter.
    arma::mat scores(const Block& block, const arma::uvec& labels, arma::uvec& refit) const {
        const arma::mat r = block.X * inverse_;
        const arma::vec lengths = arma::sum(arma::square(r), 1);
        const arma::mat along = r * gaps_;
        const double half_freedom = (w_->degrees_of_freedom() - 1) / 2;
        const arma::vec log_weights = weights(w_->sizes);
        const arma::vec log_weights_without = weights(w_->sizes - 1);
        arma::mat scores(arma::size(along));
        for (arma::uword k = 0; k < r.n_rows; ++k) {
            const arma::uword row = block.rows.a + k;
            const arma::uword c = labels(row);
            const double a = w_->sizes(c) / (w_->sizes(c) - 1);
            const double h = lengths(k);
            if (w_->sizes(c) == 1 || half_freedom == 0 || 1 - (a * h) < 1e-3) {
                refit(row) = 1;
                continue;
            }
            for (arma::uword i = 0; i < scores.n_cols; ++i) {
                const double g = along(k, c) - along(k, i);
                const double squared =
                    h + (2 * g) + apart_(i, c) + (a * (h + g) * (h + g) / (1 - (a * h)));
                scores(k, i) = log_weights(i) - (half_freedom * squared);
            }
            scores(k, c) = log_weights_without(c) - (half_freedom * a * a * h / (1 - (a * h)));
        }
        return scores;
    }

private:
    arma::vec weights(const arma::vec& sizes) const {
        return priors_ == Priors::equal ? arma::vec(sizes.n_elem) : arma::vec(arma::log(sizes));
    }

    const Whitening* w_;
    Priors priors_;
    arma::mat inverse_;
    arma::mat gaps_;
    arma::mat apart_; ///< ‖δ‖²; infinite where class i cannot be chosen for a row of class c
};

} // namespace

Prediction by_leaving_out(const Dataset& data, const FitOptions& options) {
    const arma::uword m = data.design.n_rows();
    limits::require_memory(static_cast<double>(m * options.classes), "the class probabilities");
    const Whitening w = whitening(data.design, data.labels, options);
    const LeaveOneOut formula(w, options.priors);

    Prediction prediction{.labels = arma::uvec(m), .probabilities = arma::mat(m, options.classes)};
    arma::uvec refit(m);
    for_each_block(w.residual.with_features(w.factor.independent), [&](const Block& block) {
        decide(formula.scores(block, data.labels, refit), block.rows, prediction);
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
