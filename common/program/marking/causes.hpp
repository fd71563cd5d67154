#pragma once

#include <melon/program/marking.hpp>

#include <optional>

// The causes of a wrong answer that sections share. Each rests on evidence: the mistake, made on
// purpose, must give the reader's numbers.

namespace melon {

/// Mistakes in the model or the table, the likeliest first.
std::vector<Suspect> suspects_for(const arma::vec& typed, const Dataset& data,
                                  const Marking& marking);

/// An iteration that stopped early, bounces or ran away.
std::optional<std::string> fault_of_iteration(const arma::vec& typed, const Marking& marking);

} // namespace melon
