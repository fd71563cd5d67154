#pragma once

#include <melon/program/judging.hpp>
#include <melon/program/section.hpp>

#include <filesystem>

namespace melon {

/// The parts of a report that are the same whatever the model.

void describe_training(Report& report, const Outcome& outcome, const Model& model, Task task);
void describe_cross_validation(Report& report, const Judged& judged, Task task);
void require_finite(const Dataset& rows, const Prediction& prediction);
void describe_predictions(Report& report, const Dataset& rows, const Prediction& prediction);
void record_predictions(Report& report, const Dataset& rows, const Prediction& prediction);
void save_predictions(const std::filesystem::path& file, const Dataset& rows,
                      const Prediction& prediction, const arma::vec& held_out = {});

} // namespace melon
