#pragma once

#include <melon/design/design.hpp>

#include <armadillo>

namespace melon::lda {

/// All that LDA needs to know of some rows. A class's mean is its anchor plus its shift: kept
/// apart, they lose no digits to a large offset.
struct Summary {
    arma::vec sizes;
    arma::mat anchors; ///< a column per class
    arma::mat shifts;
    arma::mat S_w; ///< empty if it was not asked for

    static Summary of_no_rows(arma::uword d, arma::uword classes) {
        return {arma::vec(classes), arma::mat(d, classes), arma::mat(d, classes), arma::mat(d, d)};
    }

    /// Takes in the rows of `part`, whose class k joins class into(k).
    void absorb(const Summary& part, const arma::uvec& into);
};

Summary summarise(const Design& design, const arma::uvec& labels, arma::uword classes,
                  bool with_scatter = true);

} // namespace melon::lda
