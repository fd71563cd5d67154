#pragma once

#include <melon/class_imbalance/fit.hpp>
#include <melon/program/section.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace melon::class_imbalance {

/// Logistic regression on a reader's table, with one remedy for its imbalance.
class Command : public Section {
public:
    About about() const override;
    void add_options(Options& options) override;
    void prepare(Dataset& data) override;
    std::unique_ptr<Model> fit(const Dataset& data, const Fitting& fitting) const override;
    RidgePath try_ridges(const Dataset& data, const arma::vec& ridges,
                         const Fitting& fitting) const override;

private:
    FitOptions options_for(std::uint64_t seed) const;

    Method method_ = Method::threshold;
    std::optional<double> cost_fn_;
    std::optional<double> cost_fp_;
    std::optional<std::size_t> neighbours_;
    std::optional<std::size_t> members_;
    std::optional<std::string> resampled_;
};

} // namespace melon::class_imbalance
