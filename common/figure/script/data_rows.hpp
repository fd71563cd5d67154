#pragma once

#include <melon/figure/layout/scale.hpp>

#include <string>

namespace melon::drawing {

/// A value with the digits that it needs on this scale.
std::string on_scale(double value, const Scale& scale);

/// Whether a point lies too far outside the frame to be given to gnuplot.
bool is_far(const arma::rowvec& point, const Scales& scales);

/// A trace as the lines of a gnuplot data block, with nothing in them that is too far.
std::string data_rows(const Trace& trace, const Scales& scales);

} // namespace melon::drawing
