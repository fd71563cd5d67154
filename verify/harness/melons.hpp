#pragma once

#include <melon/table/load.hpp>

#include <armadillo>

// The known answers for watermelon 3.0α, which a section's checks share with its exercise's.

namespace melon::verify {

/// Worked out apart from melon. statsmodels' Logit agrees.
struct LogisticMelons {
    Dataset data = load({.source = "watermelon-3.0a"});
    arma::mat X = data.design.with_constant().matrix();
    arma::vec y = data.is_positive();

    arma::vec beta{3.1583296622658639, 12.521195791938849, -4.4288645101629911};
    double loss = 8.6836605842328643;
    arma::vec standard_errors{4.05325239027, 6.88010659839, 2.88044013543};
    arma::vec newton_losses{11.783502069519, 8.9042456857214, 8.6942359697442, 8.6837025638977,
                            8.6836605849942};
};

/// Worked independently with NumPy.
struct FisherMelons {
    arma::vec w{-0.14650981657728541, -0.73871556708500287};
    double J = 0.10336546734932168;
    double eigenvalue = 0.437783; ///< to six digits
};

} // namespace melon::verify
