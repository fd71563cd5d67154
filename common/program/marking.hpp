#pragma once

#include <melon/design/scaling.hpp>
#include <melon/optimise/objective.hpp>
#include <melon/program/report/report.hpp>
#include <melon/table/dataset.hpp>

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
    /// The section's own, beyond those in marking/. It is given the answer.
    std::function<std::vector<Suspect>(const arma::vec&)> suspects;
    /// The right answer for another table or another ridge.
    std::function<arma::vec(const Dataset&, double)> refit;
    bool has_intercept = true;
    bool direction_only = false; ///< any multiple of `right` is right
    double ridge = 0;
    std::function<Figure(const arma::vec&)> figure = {}; ///< of the answer
    std::string caveat = {};
};

/// A way in which people change their columns before a fit.
struct Rescaling {
    std::string columns; ///< what they have become
    Scaling scaling;
};
std::vector<Rescaling> usual_rescalings(const Design& design);

/// Prints and records the verdict on the reader's answer.
void mark(Report& report, const Dataset& data, arma::vec answer, const Marking& marking);

} // namespace melon
