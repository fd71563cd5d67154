#pragma once

#include "model.hpp"

#include <melon/program/section.hpp>

namespace melon::linear_regression {

/// The book's melons, with their sugar to be predicted from their density.
DataRequest sugar_on_density();

/// Fits a reader's table by least squares.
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
    std::size_t degree_ = 1;
    bool no_intercept_ = false;
    /// Whether the fit to the whole table has a warning that covers the folds too.
    mutable bool fell_short_ = false;
};

} // namespace melon::linear_regression
