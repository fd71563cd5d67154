#include <melon/design/random.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/plots/plane.hpp>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

bool has_levels(const Dataset& data, arma::uword attribute) {
    return !data.design.attributes()[attribute].levels.empty();
}

/// From their mean, each times the root of its row's weight.
arma::vec deviations(const arma::vec& values, const arma::vec& weights) {
    arma::vec x = values - weighted_mean(values, weights);
    weigh_by_roots(x, weights);
    return x;
}

/// The share of a column's variance that goes with the target.
double relevance(const Dataset& data, const arma::vec& values) {
    const arma::vec& weights = data.design.row_weights();
    arma::vec x = arma::normalise(deviations(values, weights));
    if (!data.y.is_empty()) {
        return std::pow(arma::dot(x, arma::normalise(deviations(data.y, weights))), 2);
    }
    weigh_by_roots(x, weights);
    const arma::vec sums = label_totals(data.labels, data.classes.size(), x);
    arma::vec sizes = data.class_weights();
    return arma::accu(arma::square(sums) / sizes.replace(0, 1));
}

/// For text, the levels' shares add up, less what so many levels would explain by chance.
double merit_of(const Dataset& sample, arma::uword attribute) {
    const arma::vec values = sample.design.values(attribute);
    if (!has_levels(sample, attribute)) {
        return relevance(sample, values);
    }
    const auto targets = static_cast<double>(std::max<std::size_t>(sample.classes.size(), 2) - 1);
    double merit = 0;
    for (const double level : arma::vec(arma::unique(values))) {
        const arma::vec is_level = arma::conv_to<arma::vec>::from(values == level);
        merit += (1 - weighted_mean(is_level, sample.design.row_weights())) *
                 (relevance(sample, is_level) - targets / static_cast<double>(values.n_elem));
    }
    return merit;
}

} // namespace

bool fits_an_axis(const Dataset& data, arma::uword attribute) {
    return data.design.attributes()[attribute].levels.size() <= 12;
}

Dataset some_rows(const Dataset& data) {
    const arma::uword m = data.design.n_rows();
    const arma::uword count = std::min<arma::uword>(m, 2000);
    return data.with_rows(count == m ? arma::regspace<arma::uvec>(0, m - 1)
                                     : arma::uvec(arma::sort(Random().sample(m, count))));
}

Plane telling_plane(const Dataset& data) {
    const arma::uword count = data.design.attributes().size();
    if (count < 2) {
        return {.asked_for = false};
    }
    const Dataset sample = some_rows(data);
    arma::vec merit(count);
    for (arma::uword a = 0; a < count; ++a) {
        merit(a) = fits_an_axis(data, a) ? merit_of(sample, a) : -arma::datum::inf;
    }
    const arma::uvec order = arma::stable_sort_index(merit, "descend");
    const arma::uword best = order(0);
    const arma::uword next = fits_an_axis(data, order(1)) ? order(1) : best;
    return next < best && count == 2 && data.y.is_empty() ? Plane{next, best, false}
                                                          : Plane{best, next, false};
}

Design typical_samples(const Dataset& data, const arma::uvec& shown, const arma::mat& at) {
    const Design sample = some_rows(data).design;
    // Weights of about 1 suit the tolerance below.
    const arma::vec weights =
        sample.row_weights() * (static_cast<double>(sample.n_rows()) / sample.total_weight());
    arma::mat known(sample.n_rows(), shown.n_elem);
    arma::mat wanted = at;
    for (arma::uword k = 0; k < shown.n_elem; ++k) {
        const arma::vec x = sample.values(shown(k));
        const double deviation = rough_deviation(x, weights);
        const double scale = deviation > 0 ? deviation : 1;
        known.col(k) = deviations(x, weights) / scale;
        wanted.col(k) = (at.col(k) - weighted_mean(x, weights)) / scale;
    }
    const arma::mat slopes_from = arma::pinv(known, 1e-6);

    arma::mat values(at.n_rows, sample.attributes().size());
    for (arma::uword a = 0; a < values.n_cols; ++a) {
        const arma::vec x = sample.values(a);
        const auto last_level = static_cast<double>(sample.attributes()[a].levels.size()) - 1;
        if (const arma::uvec k = arma::find(shown == a); !k.is_empty()) {
            values.col(a) = has_levels(data, a)
                                ? arma::vec(arma::clamp(arma::round(at.col(k(0))), 0, last_level))
                                : arma::vec(at.col(k(0)));
        } else if (has_levels(data, a)) {
            const arma::vec totals = label_totals(arma::conv_to<arma::uvec>::from(x),
                                                  sample.attributes()[a].levels.size(), weights);
            values.col(a).fill(static_cast<double>(totals.index_max()));
        } else {
            values.col(a) =
                weighted_mean(x, weights) + wanted * (slopes_from * deviations(x, weights));
        }
    }
    return data.design.with_values(std::move(values));
}

} // namespace melon
