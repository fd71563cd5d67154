#pragma once

#include <string>
#include <vector>

namespace melon::verify {

/// A displayed formula, or one step of a run.
struct Formula {
    std::string place; ///< "file:line"
    std::string tex;
    std::string words; ///< the prose since the formula before it, and its own reason
    bool is_step = false;
};

/// Those of a page's source, which is named from the top of the project. If the folder that
/// MELON_PAGES names holds a file of that name, it is read instead: that is how typos are planted.
std::vector<Formula> formulas_in(const std::string& file);

} // namespace melon::verify
