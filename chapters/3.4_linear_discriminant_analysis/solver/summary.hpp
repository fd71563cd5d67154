#pragma once

#include <melon/linalg/gram.hpp>

#include <armadillo>

#include <utility>
#include <vector>

namespace melon::lda {

/// All that LDA needs to know of some rows. The groups are the classes, and the matrix is S_w.
using Summary = GroupScatter;

Summary summarise(const Design& design, const arma::uvec& labels, arma::uword classes,
                  bool with_scatter = true);

/// The summary of the rows of all the parts, where class k of each part joins entry k of its list.
Summary merged(const std::vector<std::pair<const Summary*, arma::uvec>>& parts,
               arma::uword classes);

} // namespace melon::lda
