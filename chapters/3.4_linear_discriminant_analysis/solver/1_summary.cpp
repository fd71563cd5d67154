#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/design/indices.hpp>
#include <melon/design/typical.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linear_discriminant_analysis/solver/summary.hpp>

#include <cmath>
#include <vector>

namespace melon::lda {

/// ## One pass over the rows (单遍扫描)
///
/// Take any point $a_i$, the *anchor* of class $i$, and let $s_i = \mu_i - a_i$. Write
/// $x - a_i = (x - \mu_i) + s_i$ and multiply out. The cross terms sum to zero, as in (3.43), so
///
/// $$\begin{aligned} S_w &= \sum_i \sum_{x \in X_i} (x - a_i)(x - a_i)^\top - \sum_i m_i s_i s_i^\top,
/// \\ s_i &= \frac{1}{m_i} \sum_{x \in X_i} (x - a_i). \end{aligned}$$
///
/// Both sums over $x$ come from one pass. The subtraction is harmless if the anchors lie within
/// their classes, so each is the median of the class's first 15 rows. Being one of the values, it
/// also turns a column that is constant in a class into exact zeros. A row that has a weight counts that
/// many times in both sums, and in $m_i$.
///
/// If those rows were not typical, the subtraction has taken away most of some diagonal entry. The means are
/// known by then, and `group_scatter` makes a second pass with them as anchors.
Summary summarise(const Design& design, const arma::uvec& labels, arma::uword classes,
                  bool with_scatter) {
    const auto d = static_cast<double>(design.n_features());
    limits::require_memory(8 * d * static_cast<double>(classes), "the class means");
    const Design rows = design.plain();
    arma::mat medians(design.n_features(), classes);
    const std::vector<arma::uvec> early = rows_by_value(labels, classes, 15);
    for (arma::uword i = 0; i < classes; ++i) {
        if (!early[i].is_empty()) {
            medians.col(i) = typical_values(rows.with_rows(early[i]));
        }
    }
    Summary summary = group_scatter(rows, labels, medians, with_scatter);
    constexpr double safely_squared = 1e140;
    if (!arma::all(arma::vectorise(arma::abs(summary.anchors + summary.shifts)) < safely_squared) ||
        !summary.squares.is_finite()) {
        throw InputError("a feature is not finite, or too large to square: mend or rescale it");
    }
    return summary;
}

/// Summaries can be added without going back to the rows. Join $p$ rows to $q$ rows whose mean lies
/// $\delta$ further on. The mean moves by $\frac{q}{p+q}\delta$. By (3.40) the scatter of all
/// $p + q$ rows is that within the two parts plus that between them, and for two parts (3.43) is
/// $\frac{pq}{p+q}\,\delta\delta^\top$. Nothing is subtracted from a scatter, so nothing cancels.
/// Cross-validation therefore summarises each fold once, and [section 3.5](3.5.md) each class, however it then
/// groups them.
Summary merged(const std::vector<std::pair<const Summary*, arma::uvec>>& parts,
               arma::uword classes) {
    const arma::uword d = parts.at(0).first->anchors.n_rows;
    arma::vec sizes(classes);
    arma::mat anchors(d, classes);
    arma::mat shifts(d, classes);
    arma::mat S_w(d, d);
    for (const auto& [part, into] : parts) {
        arma::mat between(arma::size(part->anchors));
        for (const arma::uword k : arma::uvec(arma::find(part->sizes))) {
            const arma::uword i = into(k);
            const double p = sizes(i);
            const double q = part->sizes(k);
            if (p == 0) {
                anchors.col(i) = part->anchors.col(k);
            }
            const arma::vec delta =
                (part->anchors.col(k) - anchors.col(i)) + (part->shifts.col(k) - shifts.col(i));
            shifts.col(i) += q / (p + q) * delta;
            sizes(i) = p + q;
            between.col(k) = std::sqrt(p * q / (p + q)) * delta;
        }
        S_w += part->matrix.dense();
        S_w += between * between.t();
    }
    const arma::vec squares = S_w.diag();
    return {sizes, anchors, shifts, std::move(S_w), squares};
}

} // namespace melon::lda
