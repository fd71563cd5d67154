#pragma once

#include <melon/harness/harness.hpp>

namespace melon::verify {

/// Columns of other sizes and centres than the standard ones.
inline Sample uneven_line(arma::uword m, arma::uword d) {
    Sample sample = planted_line(m, d, 0.5);
    sample.X = (sample.X + 1) * arma::diagmat(arma::linspace(0.5, 3, d));
    return sample;
}

/// Three indicators that add up to one, Celsius, a bystander, Kelvin and a constant.
inline arma::mat entangled_columns(arma::uword m) {
    arma::mat X(m, 7);
    const arma::vec hundredths = arma::round(2000 + 300 * Random().normal(m, 1));
    for (arma::uword i = 0; i < m; ++i) {
        X(i, i % 3) = 1;
    }
    X.col(3) = hundredths / 100;
    X.col(4) = Random(1).normal(m, 1);
    X.col(5) = (hundredths + 27315) / 100;
    X.col(6).fill(0.1);
    return X;
}

} // namespace melon::verify
