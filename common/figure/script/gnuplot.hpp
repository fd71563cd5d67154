#pragma once

#include <string>
#include <vector>

namespace melon::drawing {

/// A string of gnuplot's that stands for exactly these words, and runs nothing.
std::string gnuplot_string(std::string words);

/// What gnuplot writes to standard output for this script. Throws GnuplotMissing, or
/// std::runtime_error with gnuplot's own message.
std::string run_gnuplot(const std::string& script);
/// The same for each script, from one process: gnuplot takes longer to start than to draw.
std::vector<std::string> run_gnuplot_on_each(const std::vector<std::string>& scripts);

} // namespace melon::drawing
