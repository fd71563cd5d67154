#pragma once

#include "experiments.hpp"

#include <melon/figure/figure.hpp>
#include <melon/plots/samples.hpp>

#include <vector>

namespace melon::class_imbalance {

/// The rows of a table of two features: class 0 faint, and class 1 bold.
void add_common_and_rare(Panel& panel, const Dataset& data, Text common_label, Text rare_label);
/// The boundaries that (3.46) and (3.47) give a model of such a table.
void add_both_rules(Panel& panel, const Fit& model, Text even_label, Text observed_label);

// Where to put the threshold: decision_figures.cpp
Figure trap_figure(const Dataset& data, const Fit& model);
Figure rescaling_figure();
Figure methods_figure(const std::vector<Trial>& trials);
Figure roc_figure(const std::vector<Trial>& trials);

// What moves it, and what it moves: threshold_sliders.cpp
Figure imbalance_figure(std::uint64_t seed);
/// The slider rests at these costs.
Figure costs_figure(const arma::uvec& truth, const arma::vec& probabilities, Costs costs);
Figure threshold_figure(const arma::uvec& truth, const Trial& plain);

// What resampling does: resampling_figures.cpp
Figure undersampling_figure(const Dataset& data, const Draws& whole,
                            const std::vector<Draws>& drawn);
Figure copying_figure(const Copying& copying);
Figure smote_figure(const Dataset& data, std::uint64_t seed);
Figure islands_figure(const Arc& arc);
/// For an ensemble, `after` is the table of its first member.
Figure resampled_figure(const Dataset& before, const Dataset& after, Plane plane, Method method);

} // namespace melon::class_imbalance
