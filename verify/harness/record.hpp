#pragma once

#include <melon/harness/check.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// The inside of the harness: what a check leaves behind. Checks themselves do not need it.

namespace melon::verify {

/// A formula of the book that verify/typeset works out. The book shows it beside its measurements.
struct Typeset {
    std::string place; ///< "file:line"
    std::string tex;
    std::string equation = {}; ///< its number, while it is compared with its function
    std::string excuse = {};   ///< why it is not judged, if it is not
};

/// It passes if `measured` is at most `tolerance`, which no NaN is. Where nothing may differ,
/// `measured` counts the things that do, and the tolerance is zero.
struct Measurement {
    std::string what;
    std::string quantity; ///< "relative error"
    double measured = 0;
    double tolerance = 0;
    std::string basis = {}; ///< where the tolerance comes from
    std::string got = {};
    std::string expected = {};
    std::string context = {};
    std::size_t repeats = 1; ///< this is the worst of so many with the same `what`
    std::optional<Typeset> formula = {};

    bool passed() const { return measured <= tolerance; }
    bool worse_than(const Measurement& other) const;
};

/// A number of correct digits, for the cell in this row and column of a figure.
struct Cell {
    std::string row;
    std::string column;
    double digits = 0;
};

struct Check {
    Kind kind;
    std::vector<std::string> equations;
    std::string name;
    std::function<void()> body;
    Place place;

    std::vector<Measurement> measurements = {};
    std::vector<std::string> failures = {};
    std::vector<Figure> figures = {};
    std::vector<Cell> accuracy = {};
    std::vector<Cell> agreement = {};
    std::vector<std::string> contexts = {};
    std::optional<Typeset> formula = {}; ///< the one that is being judged
};

std::vector<Check>& declared_checks();
Check& running_check();

/// The one way to pass or fail: the measurement goes to Boost.Test and into the record.
void submit(Measurement measurement, Place place);

/// Turns the digits that the running check has recorded into figures.
void attach_method_figures();

std::string name_of(Kind kind);

/// "verify/3.3_logistic_regression/newton.cpp"
std::string file_of(Place place);

} // namespace melon::verify
