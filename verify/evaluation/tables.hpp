#pragma once

#include <melon/harness/harness.hpp>

#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <string>

namespace melon::verify {

/// Every kind of model that a program fits. Each takes a target of 0 and 1.
inline const std::array every_model{"melon-3.2-linear-regression",
                                    "melon-3.3-logistic-regression",
                                    "melon-3.4-lda",
                                    "melon-3.5-multiclass",
                                    "melon-3.5-multiclass --learner lda",
                                    "melon-3.5-multiclass --strategy softmax",
                                    "melon-3.6-class-imbalance",
                                    "melon-3.6-class-imbalance --method smote"};

/// The columns of X as numbers with NaN for a gap, `levels` as a column of words if any, and y.
inline std::string table_of(const arma::mat& X, const arma::uvec& levels, const arma::vec& y) {
    std::string text;
    for (arma::uword j = 0; j < X.n_cols; ++j) {
        text += fmt::format("x{},", j + 1);
    }
    text += levels.is_empty() ? "y\n" : "kind,y\n";
    for (arma::uword i = 0; i < X.n_rows; ++i) {
        for (const double x : X.row(i)) {
            text += std::isnan(x) ? "," : fmt::format("{},", x);
        }
        text += levels.is_empty() ? "" : fmt::format("k{},", levels(i));
        text += fmt::format("{}\n", y(i));
    }
    return text;
}

/// Level 0 is the commonest, and the last the rarest.
inline arma::uvec some_levels(arma::uword m, double count) {
    return arma::conv_to<arma::uvec>::from(count * arma::square(Random(7).uniform(m, 1)));
}

/// A design of these numbers and one text column.
inline Design design_of(const arma::mat& X, const arma::uvec& levels) {
    std::vector<Attribute> attributes = Design(X).attributes();
    attributes.push_back({"kind", X.n_cols});
    for (arma::uword k = 0; k <= levels.max(); ++k) {
        attributes.back().levels.push_back(fmt::format("k{}", k));
    }
    return {arma::join_rows(X, arma::conv_to<arma::vec>::from(levels)), attributes};
}

} // namespace melon::verify
