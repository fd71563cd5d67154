#pragma once

#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/program/section.hpp>

#include <armadillo>

#include <optional>

namespace melon::lda {

class Command : public Section {
public:
    About about() const override;
    void add_options(melon::Options& options) override;
    void prepare(Dataset& data) override;
    std::unique_ptr<Model> fit(const Dataset& data, const Fitting& fitting) const override;
    RidgePath try_ridges(const Dataset& data, const arma::vec& ridges,
                         const Fitting& fitting) const override;
    std::optional<Rival> rival(const Dataset& data) const override;

private:
    FitOptions options_;
};

} // namespace melon::lda
