#pragma once

#include <melon/figure/figure.hpp>
#include <melon/linear_regression/solver/accuracy.hpp>
#include <melon/optimise/descent.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

#include <vector>

namespace melon::linear_regression {

/// The melons' density and sugar.
struct Melons {
    arma::vec x;
    arma::vec y;
};

/// One run of gradient descent on a single attribute.
struct Walk {
    Melons data;
    std::vector<Iterate> path;
};

/// Points to which polynomials are fitted.
struct Wave {
    static constexpr unsigned highest_degree = 12;
    arma::vec x;
    arma::vec y;

    /// The curve that the points scatter around.
    static arma::vec truth(const arma::vec& at);
    /// The mean squared error on the training rows, and by leave-one-out.
    arma::rowvec errors(unsigned degree, double ridge = 0) const;
};

Figure misses_figure(const Melons& melons);
Figure slope_figure(const Melons& melons);
Figure intercept_figure(const Melons& melons);
Figure line_figure(const Melons& melons);
Figure error_surface_figure(const Melons& melons);
Figure projection_figure();
/// X is the book's matrix of two melons with two attributes.
Figure minimisers_figure(const arma::mat& X, const arma::vec& y);
Figure log_linear_figure();

Figure degree_figure(const Wave& wave);
Figure shrinkage_figure(const Wave& wave);

Figure descent_figure(const Walk& raw, const Walk& standardised);
Figure learning_rate_figure(const Melons& melons, const arma::vec& start);
Figure digits_figure(const DigitsByCondition& exact_fit, const DigitsByCondition& noisy);
/// `y` and `fitted` are on the scale that was fitted.
Figure residuals_figure(const Dataset& data, const arma::vec& y, const arma::vec& fitted,
                        bool logarithms);

/// The contours of E over these slopes and intercepts.
Panel error_contours(const Melons& data, const arma::vec& ws, const arma::vec& bs);

} // namespace melon::linear_regression
