#pragma once

#include <melon/class_imbalance/kept.hpp>
#include <melon/program/section.hpp>

#include <optional>
#include <string>

namespace melon::class_imbalance {

/// A fit to a reader's table, and how it is reported. The table outlives it.
class FittedModel : public Model {
public:
    FittedModel(const Dataset& data, FitOptions options, std::optional<std::string> resampled_file);

    Prediction predict(const Design& design) const override;
    std::optional<KeptModel> kept(const Dataset& training) const override;
    void describe(const Outcome& outcome, Report& report) const override;
    std::vector<std::pair<std::string, double>> timings() const override;
    Boundary boundary() const override { return {fit_.threshold.probability}; }
    void save() const override;

private:
    void describe_remedy(Report& report) const;
    void describe_detection(const Outcome& outcome, Report& report) const;
    void warn_of_caveats(Report& report) const;
    /// The rows to fit, drawn from the seed each time: keeping them would double the memory that
    /// cross-validation needs.
    std::vector<Sample> resampled() const;
    Dataset as_table(const Sample& rows) const;
    /// The table that rows are drawn from.
    const Dataset& source() const { return repeated_ ? *repeated_ : *data_; }
    arma::uword positive() const { return data_->positive.value_or(1); }

    const Dataset* data_;
    std::optional<Dataset> repeated_; ///< if its rows have weights, and the method draws rows
    FitOptions options_;
    std::optional<std::string> resampled_file_;
    Fit fit_;
    std::size_t members_ = 0;
    double resampling_seconds_ = 0;
};

} // namespace melon::class_imbalance
