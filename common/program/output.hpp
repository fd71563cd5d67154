#pragma once

#include <melon/design/random.hpp>
#include <melon/figure/render.hpp>
#include <melon/program/options.hpp>
#include <melon/program/report/report.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace melon {

/// The options that every program has, with or without a table.
struct OutputOptions {
    Rendering rendering;
    std::optional<std::string> figure;
    std::optional<std::string> steps;
    std::optional<std::string> markdown;
    std::vector<std::string> command; ///< the words that started the run
    bool no_figures = false;
    bool frames = false;
    bool json = false;
    std::size_t seed = default_seed;

    OutputOptions(int argc, const char* const* argv);
    void add_to(Options& options);
};

/// Has `work` fill a report, runs `save`, and then delivers the text, figures, JSON and warnings.
/// If the work fails, nothing has been written.
void deliver(const OutputOptions& output, const std::function<void(Report&)>& work,
             const std::function<void()>& save = {});

/// Runs a program's body, and turns how it ended into a message and an exit status.
int exit_status_of(const char* program_path, const std::function<void(const std::string&)>& body);

} // namespace melon
