#pragma once

#include <melon/figure/figure.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

#include <cstdint>

namespace melon::lda {

/// The rows along their first two directions, for any table.
Figure reduction_figure(const Dataset& data, const Fit& fit);
/// The rows along the reader's direction and along melon's: the columns of W, each with its J.
Figure check_figure(const Dataset& data, arma::mat W, const arma::vec& criteria);

/// Of two classes with two features.
Figure bayes_figure(const Dataset& data);
Figure priors_figure(const Dataset& data);
Figure criterion_figure(const Dataset& data);
Figure lagrange_figure(const Dataset& data);

/// Of two made-up classes. The first is the book's figure 3.3.
Figure projection_figure(std::uint64_t seed);
Figure means_alone_figure(std::uint64_t seed);

/// (3.44) at each step to the orthonormal optimum, beside its values at the eigenvectors.
Figure trace_ratio_figure(const arma::vec& ratios, double constrained, double unit);

} // namespace melon::lda
