#pragma once

#include <melon/evaluation/prediction.hpp>
#include <melon/figure/figure.hpp>
#include <melon/multiclass/files/examples.hpp>
#include <melon/multiclass/fit.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace melon::multiclass {

Figure cost_figure();
/// `ovo` is fitted to the scene's three classes.
Figure ties_figure(const Scene& scene, const Fit& ovo);
Figure correction_figure(const std::vector<std::pair<Text, Code>>& codes, std::uint64_t seed);
/// Each strategy's regions on a table of two features.
Figure regions_figure(const Dataset& data);
/// The probabilities along a table's only feature.
Figure softmax_figure(const Dataset& data);

} // namespace melon::multiclass
