#include <melon/base/limits.hpp>
#include <melon/class_imbalance/smote.hpp>
#include <melon/design/pages.hpp>
#include <melon/design/parallel.hpp>
#include <melon/linalg/gram.hpp>

#include <utility>
#include <vector>

namespace melon::class_imbalance {

arma::mat comparable_points(const Design& design, const arma::uvec& rows) {
    const Design linear = design.with_degree(1);
    const Design chosen = linear.with_rows(rows);
    const Spread whole = spread(linear);
    limits::require_memory(2 * static_cast<double>(rows.n_elem * linear.n_features()),
                           "the distances between the rare rows");

    std::vector<arma::vec> coordinates;
    for (arma::uword j = 0; j < linear.n_features(); ++j) {
        if (!linear.features()[j].level && whole.sd(j) > 0) {
            coordinates.emplace_back((chosen.column(j) - whole.mean(j)) / whole.sd(j));
        }
    }
    for (arma::uword a = 0; a < linear.attributes().size(); ++a) {
        if (!linear.attributes()[a].levels.empty()) {
            const arma::vec values = chosen.values(a);
            for (const double level : arma::vec(arma::unique(values))) {
                coordinates.emplace_back(arma::conv_to<arma::vec>::from(values == level));
            }
        }
    }
    arma::mat points(coordinates.size(), rows.n_elem);
    for (arma::uword c = 0; c < points.n_rows; ++c) {
        points.row(c) = coordinates[c].t();
    }
    return points;
}

Design with_new_rows(const Design& design, const Segments& segments) {
    const arma::uword m = design.n_rows();
    const arma::uword rows = m + segments.t.n_elem;
    limits::require_memory(static_cast<double>(rows * design.attributes().size()),
                           "the table with SMOTE's new rows");
    arma::mat values(rows, design.attributes().size(), arma::fill::none);
    prefer_huge_pages(values);
    parallel_for(values.n_cols, [&](std::size_t a) {
        const Attribute& attribute = design.attributes()[a];
        const bool in_words = !attribute.levels.empty() || !attribute.grades.empty();
        const arma::vec x = design.values(a);
        values.col(a).head(m) = x;
        values.col(a).tail(rows - m) = new_values(x, segments, in_words);
    });
    return design.with_values(std::move(values));
}

} // namespace melon::class_imbalance
