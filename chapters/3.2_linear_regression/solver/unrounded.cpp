#include <melon/linalg/many_digits/long_weights.hpp>
#include <melon/linear_regression/solver/unrounded.hpp>

namespace melon::linear_regression {

PreciseScores Unrounded::multiplied_out(const Design& fitted) const {
    if (basis->is_identity()) {
        return {};
    }
    PreciseScores long_weights{many_digits::weights_in_parts(*basis, coefficients), true};
    if (basis->shortened().is_empty()) {
        return long_weights;
    }
    // Rows keep a dependence only to within their rounding, which weights that cancel would magnify.
    const arma::vec f = scores(fitted);
    const bool agree = arma::norm(long_weights(fitted) - f, "inf") <= 1e-12 * arma::norm(f, "inf");
    return agree ? long_weights : PreciseScores();
}

} // namespace melon::linear_regression
