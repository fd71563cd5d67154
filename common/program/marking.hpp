#pragma once

#include <melon/design/design.hpp>
#include <melon/optimise/objective.hpp>
#include <melon/program/report/report.hpp>

#include <functional>
#include <string>
#include <vector>

// --check. Each section that has it gives a Marking, in its program/marking.cpp.

namespace melon {

/// What a usual mistake would have given, and how to put it to the reader.
struct Suspect {
    std::string cause;
    arma::vec answer;
};

/// The right answer, and the means to tell what went wrong with another.
struct Marking {
    std::string equation; ///< of the objective
    std::string name;     ///< the objective's letter
    Objective objective;
    arma::vec right;
    /// The section's own, beyond sign, order, the ridge and too few steps. It is given the answer.
    std::function<std::vector<Suspect>(const arma::vec&)> suspects;
    bool has_intercept = true;
    bool direction_only = false; ///< any multiple of `right` is right
    double ridge = 0;
    std::function<arma::vec(double)> with_ridge = {}; ///< the answer under another
    std::string caveat = {};
};

/// Prints and records the verdict on the reader's answer.
void mark(Report& report, const Design& design, arma::vec answer, const Marking& marking);

} // namespace melon
