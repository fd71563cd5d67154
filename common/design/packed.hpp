#pragma once

#include <melon/design/blocks.hpp>

#include <armadillo>

#include <cstdint>
#include <memory>
#include <span>

namespace melon {

/// The indicators that are worth packing, in ascending order. A table with few levels has none.
arma::uvec packable(const Design& design);

/// A design whose indicators are not written out. Of all those of an attribute, at most one is 1 in a
/// row, so the row needs only a code that says which. Blocks come from numbers(), and the members
/// below add what the indicators contribute. An indicator that is centred or scaled stays a number.
class Packed {
public:
    /// The position of an indicator among the features, or n_features() if the row has none.
    using Code = std::uint32_t;

    explicit Packed(const Design& design) : Packed(design, packable(design)) {}
    /// Packs at most these of the packable features.
    Packed(const Design& design, const arma::uvec& indicators);

    arma::uword n_features() const { return numeric_.n_elem + coded_.n_elem; }
    const Design& numbers() const { return numbers_; }
    /// Where those stand among all features.
    const arma::uvec& numeric() const { return numeric_; }
    /// The others, attribute after attribute. The attribute that has the most is last.
    const arma::uvec& coded() const { return coded_; }
    /// Where a feature stands if the coded ones follow the numeric ones.
    arma::uword place_of(Code code) const { return places_[code]; }
    /// How many stand before those of that last attribute.
    arma::uword n_outer() const { return n_outer_; }

    arma::uword codes_per_row() const { return codes_->n_rows; }
    std::span<const Code> codes(arma::uword row) const {
        return {codes_->memptr() + (row * codes_->n_rows), codes_->n_rows};
    }

    /// X W for the rows of a block of numbers(). W has a row for every feature.
    arma::mat times(const Block& block, const arma::mat& W) const;
    /// Adds Xᵀ R for those rows.
    void add_transposed(arma::mat& sum, const Block& block, const arma::mat& R) const;
    /// Likewise, but only to the rows of `sum` that belong to coded features.
    void add_by_level(arma::mat& sum, arma::span rows, const arma::mat& R) const;

private:
    Design numbers_;
    arma::uvec numeric_;
    arma::uvec coded_;
    arma::uvec places_;
    arma::uword n_outer_ = 0;
    std::shared_ptr<const arma::Mat<Code>> codes_; ///< a column for each row
};

} // namespace melon
