#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linear_discriminant_analysis/solver/summary.hpp>

#include <cmath>
#include <vector>

namespace melon::lda {

/// ## In floating point (浮点运算)
///
/// Typed as printed, the formulas above fail on real tables in three ways.
///
/// - $S_b = S_t - S_w$, and the one-pass form $\sum xx^\top - m\mu\mu^\top$ of a scatter matrix,
///   subtract nearly equal numbers and [lose their digits](primer.md#floating-point).
/// - $S_w^{-1}$ need not exist. A repeated column, a constant one, or more than $m - N$ columns
///   make $S_w$ singular. The book suggests a singular value decomposition, but dropping the small
///   singular values drops whichever columns are in small units, and it drops the directions
///   without scatter, which may be the best of all.
/// - A $d \times d$ eigenproblem finds $d$ vectors, of which at most $N - 1$ are wanted.
///
/// @output awkward-tables
///
/// ## The default solver: optional reading (默认解法，选读)
///
/// The rest of this page tells how melon mends these three in turn. Neither the book nor the
/// exercises need it, and a reader of the book can go on to the [summary](#lda-summary).
///
/// ### One pass over the rows (单遍扫描)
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
namespace {

/// @fold The anchors, and the sums of one pass
arma::mat early_medians(const Design& design, const arma::uvec& labels, arma::uword classes) {
    constexpr std::size_t few = 15;
    std::vector<std::vector<arma::uword>> early(classes);
    for (arma::uword row = 0; row < labels.n_elem; ++row) {
        if (early[labels[row]].size() < few) {
            early[labels[row]].push_back(row);
        }
    }
    arma::mat medians(design.n_features(), classes);
    for (arma::uword i = 0; i < classes; ++i) {
        arma::mat sample = design.with_rows(arma::uvec(early[i])).matrix();
        if (!sample.is_empty() && sample.is_finite()) {
            sample = arma::sort(sample);
            medians.col(i) = sample.row(sample.n_rows / 2).t();
        }
    }
    return medians;
}

struct Sums {
    arma::mat of_class;
    arma::mat products;

    void operator+=(const Sums& other) {
        of_class += other.of_class;
        products += other.products;
    }
};

void add_by_class(const arma::mat& X, const arma::uword* labels, arma::mat& sums) {
    for (arma::uword row = 0; row < X.n_rows; ++row) {
        double* sum = sums.colptr(labels[row]);
        for (arma::uword j = 0; j < X.n_cols; ++j) {
            sum[j] += X.at(row, j);
        }
    }
}

void sum_about_anchors(Summary& summary, const Design& design, const arma::uvec& labels,
                       bool with_scatter) {
    const arma::uword d = with_scatter ? design.n_features() : 0;
    summary.S_w.reset();
    const auto add = [&](const Block& block, Sums& sum) {
        weigh_by_roots(block.X, design.row_weights(), block.rows);
        if (with_scatter) {
            add_gram(sum.products, block.X);
        }
        weigh_by_roots(block.X, design.row_weights(), block.rows);
        add_by_class(block.X, &labels[block.rows.a], sum.of_class);
    };
    Sums sums = sum_over_blocks(design.centred(summary.anchors.t(), labels),
                                Sums{arma::mat(arma::size(summary.anchors)), arma::mat(d, d)}, add);
    summary.shifts = sums.of_class.each_row() / (summary.sizes + (summary.sizes == 0)).t();
    if (with_scatter) {
        sums.products -= sums.of_class * summary.shifts.t();
        sums.products = arma::symmatu(sums.products);
        summary.S_w = std::move(sums.products);
    }
}
/// @unfold

} // namespace

/// If the first rows were not typical, the subtraction has taken away most of some diagonal entry.
/// The means are known by then, and a second pass uses them as anchors.
/// @fold One pass, or two
Summary summarise(const Design& design, const arma::uvec& labels, arma::uword classes,
                  bool with_scatter) {
    const auto d = static_cast<double>(design.n_features());
    limits::require_memory(d * ((with_scatter ? 4 * d : 0) + (8 * static_cast<double>(classes))),
                           "the class means and their scatter");
    const SerialBlas serial_blas;
    const Design rows = design.plain();
    Summary summary(0, classes);
    summary.sizes = label_totals(labels, classes, design.row_weights());
    summary.anchors = early_medians(rows, labels, classes);
    sum_about_anchors(summary, rows, labels, with_scatter);
    constexpr double safely_squared = 1e140;
    if (!arma::all(arma::vectorise(arma::abs(summary.anchors + summary.shifts)) < safely_squared) ||
        !summary.S_w.is_finite()) {
        throw InputError("a feature is not finite, or too large to square: mend or rescale it");
    }
    if (with_scatter &&
        arma::any(arma::square(summary.shifts) * summary.sizes > 4 * summary.S_w.diag())) {
        summary.anchors += summary.shifts;
        sum_about_anchors(summary, rows, labels, with_scatter);
    }
    return summary;
}
/// @unfold

/// Summaries can be added without going back to the rows. Join $p$ rows to $q$ rows whose mean lies
/// $\delta$ further on. The mean moves by $\frac{q}{p+q}\delta$. By (3.40) the scatter of all
/// $p + q$ rows is that within the two parts plus that between them, and for two parts (3.43) is
/// $\frac{pq}{p+q}\,\delta\delta^\top$. Nothing is subtracted from a scatter, so nothing cancels.
Summary::Summary(arma::uword features, arma::uword classes)
    : sizes(classes), anchors(features, classes), shifts(features, classes),
      S_w(features, features) {}

void Summary::absorb(const Summary& part, const arma::uvec& into) {
    arma::mat between(arma::size(part.anchors));
    for (const arma::uword k : arma::uvec(arma::find(part.sizes))) {
        const arma::uword i = into(k);
        const double p = sizes(i);
        const double q = part.sizes(k);
        if (p == 0) {
            anchors.col(i) = part.anchors.col(k);
        }
        const arma::vec delta =
            (part.anchors.col(k) - anchors.col(i)) + (part.shifts.col(k) - shifts.col(i));
        shifts.col(i) += q / (p + q) * delta;
        sizes(i) = p + q;
        between.col(k) = std::sqrt(p * q / (p + q)) * delta;
    }
    S_w += part.S_w;
    S_w += between * between.t();
}

} // namespace melon::lda
