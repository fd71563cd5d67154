#pragma once

#include <melon/figure/figure.hpp>
#include <melon/multiclass/decoding.hpp>
#include <melon/multiclass/files/examples.hpp>

#include <string>
#include <vector>

namespace melon::multiclass {

/// "+", "-" or "0".
std::string sign_of(double entry);

/// The book's figure 3.4, from the scores that one sample gets under each strategy.
Figure ovo_ovr_figure(const arma::rowvec& ovo_scores, const arma::rowvec& ovr_scores);
/// The book's figure 3.5.
Figure ecoc_figure();
Figure animals_figure();
Figure flips_figure();

bool fits_in_a_diagram(const Code& M);
Figure word_figure(const Example& example);
Figure code_figure(const std::vector<std::string>& classes, const Code& M);

} // namespace melon::multiclass
