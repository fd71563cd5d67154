#pragma once

#include "model.hpp"

#include <melon/program/section.hpp>

namespace melon::logistic_regression {

class Command : public Section {
public:
    About about() const override;
    void add_options(Options& options) override;
    void prepare(Dataset& data) override;
    std::unique_ptr<Model> fit(const Dataset& data, const Fitting& fitting) const override;
    RidgePath try_ridges(const Dataset& data, const arma::vec& ridges,
                         const Fitting& fitting) const override;

private:
    Settings settings_;
};

} // namespace melon::logistic_regression
