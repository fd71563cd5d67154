#include <melon/class_imbalance/fit.hpp>
#include <melon/harness/harness.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/linear_regression/fit.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/multiclass/fit.hpp>
#include <melon/multiclass/softmax_fit.hpp>

namespace melon::verify {
namespace {

template <Fitted Fit>
void expect_one_face(const std::string& name, const Fit& fit, const arma::mat& X, arma::uword K) {
    const Context on(name);
    expect_equal("the weights' shape", arma::uvec{fit.weights.n_rows, fit.weights.n_cols},
                 arma::uvec{X.n_cols, K});
    expect_near("scores", fit.scores(X), with_ones(X) * fit.coefficients(),
                tolerance::conditioned(100));
    const Prediction prediction = fit.predict(X);
    expect_equal("predictions", prediction.values.n_elem + prediction.labels.n_elem, X.n_rows);
}

CHECK(invariant, "", "Every fit has the same names and shapes, and its weights give its scores") {
    const Sample sample = gaussian_classes({30, 20, 25, 25}, 3);
    const arma::mat& X = sample.X;
    const arma::vec y = arma::conv_to<arma::vec>::from(sample.labels == 0);
    expect_one_face("least squares", linear_regression::fit(X, y), X, 1);
    expect_one_face("logistic", logistic_regression::fit(X, y), X, 1);
    expect_one_face("LDA", lda::fit(X, sample.labels), X, 4);
    expect_one_face("OvO", multiclass::fit(X, sample.labels), X, 6);
    expect_one_face("softmax", multiclass::softmax::fit(X, sample.labels), X, 4);
    expect_one_face("imbalance", class_imbalance::fit(X, y), X, 1);
}

} // namespace
} // namespace melon::verify
