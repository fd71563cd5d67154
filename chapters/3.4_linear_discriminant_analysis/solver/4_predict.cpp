#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/design/argmax.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/elementwise.hpp>
#include <melon/design/indices.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

namespace melon::lda {
namespace {

/// ## Predicting (预测)
///
/// The score of class $i$ is $\ln \pi_i - \frac12 \lVert z - c_i \rVert^2$, where $z$ and $c_i$ are
/// the sample and the class mean in the noisy space. Anything that is the same for all classes may
/// be dropped, so $z^\top c_i - \frac12 \lVert c_i \rVert^2$ would do. But one class far from the
/// others makes every $c_i$ long, and the small differences between neighbours cancel away. Then that
/// form only picks a leader $n$, and the scores are taken again from there:
///
/// $$-\tfrac12 \lVert z - c_i \rVert^2 = (z - c_n)^\top c_i - \tfrac12 \lVert c_n - c_i \rVert^2
/// + \text{terms without } i.$$
/// @fold The scores in either space
class Nearness {
public:
    Nearness(const Space& space, const arma::vec& priors)
        : space_(&space), absent_(arma::log(arma::sign(priors)).t()),
          halves_(priors.n_elem, priors.n_elem) {
        for (arma::uword n = 0; n < priors.n_elem; ++n) {
            const arma::mat steps = space.centres.each_col() - space.centres.col(n);
            halves_.row(n) = arma::sum(arma::square(steps)) / 2;
        }
    }

    arma::mat scores(const arma::mat& Z) const {
        constexpr double far = 1e3; // below it, the short form loses at most three digits
        const arma::mat& C = space_->centres;
        const arma::rowvec own = arma::sum(arma::square(C)) / 2;
        arma::mat scores = Z * C;
        scores.each_row() += absent_ - own;
        if (own.max() > far) {
            const arma::uvec leader = argmax(scores).column;
            scores = (Z - C.cols(leader).t()) * C - halves_.rows(leader);
            scores.each_row() += absent_;
        }
        return scores;
    }

    /// 0 for the nearest classes and -∞ for the rest. A score's lead, over the distance between the
    /// two means, is how far the sample lies from the plane halfway between them.
    arma::mat veto(const arma::mat& Z) const {
        arma::mat lead = scores(Z);
        const auto [best, leader] = argmax(lead);
        lead.each_col() -= best;
        const arma::mat apart = arma::sqrt(2 * halves_.rows(leader));
        arma::mat veto(arma::size(lead));
        veto(arma::find(apart > 0 && lead < -arma::norm(space_->blur) * apart))
            .fill(-arma::datum::inf);
        return veto;
    }

private:
    const Space* space_;
    arma::rowvec absent_;
    arma::mat halves_;
};

Design about_origin(const Design& design, const arma::vec& origin) {
    if (design.n_features() != origin.n_elem) {
        throw InputError("the rows to predict must have the features that were fitted");
    }
    return design.plain().centred(origin);
}
/// @unfold

} // namespace

/// Bayes' rule exponentiates the scores and divides by their sum. With the largest subtracted first,
/// nothing overflows and the sum is at least 1.
void decide(arma::mat scores, arma::span rows, Prediction& prediction) {
    const auto [best, leader] = argmax(scores);
    prediction.labels(rows) = leader;
    scores.each_col() -= best;
    scores = vector_exp(std::move(scores));
    scores.each_col() %= 1 / (scores * arma::vec(scores.n_cols, arma::fill::ones));
    prediction.probabilities.rows(rows) = scores;
}

/// @fold Predicting, block by block
arma::mat Fit::scores(const Design& design) const {
    arma::mat all = product(about_origin(design, origin), weights);
    all.each_row() += solution->scores_at_origin.t();
    return all;
}

Prediction Fit::predict(const Design& design) const {
    const arma::uword m = design.n_rows();
    const Space& noisy = solution->noisy;
    limits::require_memory(2 * static_cast<double>(m * priors.n_elem), "the class probabilities");
    Prediction prediction{.labels = arma::uvec(m, arma::fill::none),
                          .probabilities = arma::mat(m, priors.n_elem, arma::fill::none),
                          .projections = arma::mat(m, directions.n_cols, arma::fill::none)};
    const Nearness in_exact(solution->exact, priors);
    const Nearness in_noisy(noisy, priors);
    const arma::rowvec log_priors = arma::log(priors).t();
    const arma::rowvec projected_origin = origin.t() * directions;
    // As a rule the directions are the noisy axes at another length, and one product serves both.
    const bool regular = solution->exact.axes.is_empty();
    const arma::rowvec shrink =
        regular ? arma::rowvec(1 / arma::sum(directions % noisy.axes)) : arma::rowvec();
    const arma::mat& exact = solution->exact.axes;
    const arma::mat axes = regular ? noisy.axes : arma::join_rows(noisy.axes, exact, directions);
    for_each_product(about_origin(design, origin), axes, [&](const Block& block) {
        arma::mat Z = block.X.head_cols(noisy.axes.n_cols);
        arma::mat nearness = in_noisy.scores(Z);
        nearness.each_row() += log_priors;
        if (regular) {
            Z.each_row() %= shrink;
        } else {
            nearness += in_exact.veto(block.X.cols(counting_from(Z.n_cols, exact.n_cols)));
            Z = block.X.tail_cols(directions.n_cols);
        }
        Z.each_row() += projected_origin;
        prediction.projections.rows(block.rows) = Z;
        decide(std::move(nearness), block.rows, prediction);
    });
    return prediction;
}
/// @unfold

} // namespace melon::lda
