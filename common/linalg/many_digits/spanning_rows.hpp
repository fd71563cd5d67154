#pragma once

#include <melon/design/design.hpp>
#include <melon/linalg/basis.hpp>
#include <melon/linalg/compensated.hpp>
#include <melon/linalg/many_digits/many_digits.hpp>
#include <melon/linalg/many_digits/typed_rows.hpp>

#include <armadillo>

#include <vector>

namespace melon {

/// As few rows of a design as span them all. A combination of the features and the constant is known
/// in every row once it is known in these, so the work in many digits does not grow with the table.
///
/// Blocks of rows come as Basis::arguments() gives them.
class SpanningRows {
public:
    SpanningRows(const Design& design, const arma::uvec& powers, mp_bitcnt_t bits);

    bool has_dependence() const { return !dependent_.is_empty(); }
    const TypedRows& typed() const { return typed_; }
    const arma::mat& spanning() const { return spanning_; }
    /// A few other rows, if there are any.
    const arma::mat& spare() const { return spare_; }

    /// Combinations, each of the independent polynomials and then the constant.
    using Combinations = std::vector<PreciseVector>;
    /// Those that take these values in the spanning rows: one for each column.
    Combinations through(const many_digits::Rows& values) const;
    /// Their values in a block of rows that keep the design's dependences.
    PreciseMatrix evaluate(const Combinations& combinations, const arma::mat& block) const;
    /// The rows of a block that do not.
    arma::uvec breaking(const arma::mat& block) const;
    /// What the rounding of each combination's column is relative to.
    arma::vec sizes(const Combinations& combinations) const;

private:
    PreciseMatrix polynomials(const arma::mat& block) const;
    arma::mat departures(const arma::mat& block) const;
    void measure_departures(const Design& arguments);

    Basis basis_;
    mp_bitcnt_t bits_;
    TypedRows typed_;
    arma::uvec independent_; ///< the constant is last
    arma::uvec dependent_;
    arma::vec sizes_; ///< of the independent polynomials
    arma::mat spanning_;
    arma::mat spare_;
    Combinations dependences_; ///< what each dependent polynomial equals
    arma::rowvec tolerance_;   ///< and how nearly
};

} // namespace melon
