#pragma once

#include <melon/table/dataset.hpp>

#include <armadillo>

#include <cstdint>

namespace melon {

/// A random test set, which has each class in the same proportion as the table.
class HoldOut {
public:
    /// Takes round(share × m) rows, and makes `data` forget what it has learnt from them: the values
    /// that fill its gaps, and the levels that only they have. The design must have no powers yet.
    /// Throws InputError if that leaves no row to test, or none of some class to fit.
    HoldOut(Dataset& data, double share, std::uint64_t seed);

    Dataset training(const Dataset& data) const;
    Dataset test(const Dataset& data) const;
    /// How many times each row is held out: 0 or 1, unless it counts as several rows.
    const arma::vec& held() const { return held_; }

private:
    arma::vec held_;
    arma::vec kept_;
};

} // namespace melon
