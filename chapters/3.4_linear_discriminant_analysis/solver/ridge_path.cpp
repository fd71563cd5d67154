#include <melon/design/parallel.hpp>
#include <melon/design/wild_rows.hpp>
#include <melon/linear_discriminant_analysis/ridge.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

namespace melon::lda {

RidgePath ridge_path(const Dataset& data, const arma::vec& ridges, Priors priors, bool standardised,
                     std::uint64_t seed) {
    const SerialBlas serial_blas;
    require_no_wild_rows(data.design);
    const auto learn = [&](const Dataset& rows, arma::uword, const arma::vec& falling) {
        const Summary summary = summarise(rows.design, rows.labels, rows.classes.size());
        FitOptions options{.unit_ridge = unit_ridge(rows.design, standardised)};
        std::vector<Predictor> models;
        for (const double ridge : falling) {
            options.ridge = ridge;
            models.emplace_back(std::bind_front(
                &Fit::predict, fit(whitening(summary, rows.design, rows.labels, options), priors)));
        }
        return models;
    };
    return validate_ridges(data, ridges, seed, learn,
                           priors == Priors::equal ? Criterion::balanced_log_loss
                                                   : Criterion::log_loss);
}

} // namespace melon::lda
