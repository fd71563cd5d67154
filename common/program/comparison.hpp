#pragma once

#include <melon/program/section.hpp>

#include <functional>
#include <string>
#include <vector>

namespace melon {

/// How one method fares on the reader's table.
struct Trial {
    Prediction fitted;
    Prediction held_out;
    std::vector<std::string> caveats;
    std::optional<double> chosen_ridge = {};
};

/// For --compare: sets the option `method` to each of its choices in turn, runs `attempt` on the
/// section and then on any rival, and prints and records the errors side by side.
void compare_methods(Report& report, const Section& section, const Options::Option& method,
                     const Dataset& data, const Folds& folds,
                     const std::function<Trial(const Fitter&)>& attempt);

} // namespace melon
