#pragma once

#include <melon/multiclass/codes.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

#include <string>
#include <vector>

namespace melon::multiclass {

/// C1, C2, ...
std::vector<std::string> numbered_classes(arma::uword N);

/// A code, the names of its rows, and a word to decode.
struct Example {
    std::vector<std::string> classes;
    Code code;
    arma::vec word;
};

/// The two halves of the book's figure 3.5.
Example binary_example();
Example ternary_example();
/// A poor code for cat, dog, bird and fish.
Example animal_example();

/// Classes in the plane, and one new sample.
struct Scene {
    Dataset data;
    arma::mat sample;
    double ridge; ///< for the logistic learner
};

/// Four classes, and a new sample that gets the answers of the book's figure 3.4.
Scene four_classes();
/// Three classes like the blades of a pinwheel, and a new sample on which OvO's votes go round.
Scene pinwheel();

} // namespace melon::multiclass
