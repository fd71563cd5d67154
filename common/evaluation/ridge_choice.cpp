#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/evaluation/ridge_choice.hpp>
#include <melon/linalg/gram.hpp>

#include <fmt/format.h>

#include <cmath>
#include <string>

namespace melon {

Scaling standard_units(const Design& design, bool centred) {
    auto [mean, sd] = spread(design);
    return {centred ? mean : arma::vec(mean.n_elem), 1 / sd.replace(0, 1)};
}

Design copy_in(const Scaling& units, const Design& design) {
    limits::require_memory(static_cast<double>(design.n_rows() * design.n_features()),
                           "a standardised copy of the table");
    return Design(units.applied_to(design).matrix()).weighted(design.row_weights());
}

arma::vec unit_ridge(const Design& design, bool standardised) {
    if (!standardised) {
        return arma::ones(design.n_features());
    }
    arma::vec variance = arma::square(spread(design).sd);
    return variance.replace(0, 1);
}

/// A ridge halves a lone feature's weight when it equals that feature's scatter, m times its variance.
/// Correlated features feel a much weaker one.
arma::vec usual_ridges(const Design& design, bool standardised) {
    const arma::vec sd = standardised ? arma::vec() : arma::nonzeros(spread(design).sd).eval();
    const arma::vec variances = sd.is_empty() ? arma::vec{1.0} : arma::vec(arma::square(sd));
    const double m = design.total_weight();
    arma::vec ridges = arma::logspace(std::floor(std::log10(1e-6 * m * variances.min())),
                                      std::ceil(std::log10(10 * m * variances.max())), 20);
    return ridges.transform([](double ridge) { return std::stod(fmt::format("{:.1e}", ridge)); });
}

double RidgePath::best() const {
    return ridges(arma::find(errors <= errors.min() * (1 + 1e-12))).max();
}

RidgePath validate_ridges(const Dataset& data, const arma::vec& ridges, std::uint64_t seed,
                          const PathLearner& learn, Criterion criterion) {
    // As in any cross-validation, the copies of a row may fall in different folds.
    const bool are_counts =
        are_whole(data.design.row_weights()) && data.design.total_weight() <= limits::repeated_rows;
    const Dataset rows = are_counts ? data.repeated("`ridge`") : data;
    const Folds folds = make_folds(rows, std::min<arma::uword>(rows.labels.n_elem, 5), seed);
    const arma::vec per_class = criterion == Criterion::balanced_log_loss
                                    ? arma::vec(1 / rows.class_weights())
                                    : arma::vec(rows.classes.size(), arma::fill::ones);
    const arma::uvec falling = arma::sort_index(ridges, "descend");
    arma::vec sums(ridges.n_elem);
    double total = 0;
    for_each_fold(rows, folds, [&](const Fold& fold) -> std::function<void()> {
        if (arma::accu(fold.training.class_sizes() > 0) < 2) {
            return [] {};
        }
        const std::vector<Predictor> models = learn(fold.training, fold.number, ridges(falling));
        const Design test = fold.test.design.compacted();
        const arma::uvec& truth = fold.test.labels;
        const arma::vec counts = weight_of_each(test) % per_class(truth);
        arma::vec errors(ridges.n_elem);
        for (arma::uword k = 0; k < models.size(); ++k) {
            const Prediction said = models[k](test);
            errors(falling(k)) = criterion == Criterion::error_rate
                                     ? error_rate(truth, said.labels, counts)
                                     : log_loss(truth, said.probabilities, counts);
        }
        return [&, errors, weight = arma::accu(counts)] {
            sums += weight * errors;
            total += weight;
        };
    });
    if (total == 0) {
        throw InputError("there are too few rows to choose a ridge. Give `ridge` one number");
    }
    return {ridges, sums / total, criterion, folds.count};
}

} // namespace melon
