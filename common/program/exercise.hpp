#pragma once

#include <melon/program/section.hpp>

#include <string>

namespace melon {

/// Defining one at namespace scope adds it to the program.
struct Exercise {
    Exercise(std::string number, std::string title, Lesson answer);
};

using Practice = void (*)(Report&, std::size_t count, bool with_answers, std::uint64_t seed);

/// The whole program: answers the exercises named on the command line, or all, or sets practice.
int run_exercises(int argc, const char* const* argv, Practice practise);

} // namespace melon
