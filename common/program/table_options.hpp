#pragma once

#include <melon/program/ridge.hpp>
#include <melon/program/section.hpp>

#include <optional>
#include <string>
#include <vector>

namespace melon {

/// The options that say which table to work and what to do with its model.
struct TableOptions {
    /// The value of `folds` for --cv loo.
    static constexpr std::size_t one_per_row = Options::unlimited;

    std::optional<std::string> source;
    DataRequest request;
    std::optional<std::string> positive;
    std::optional<std::string> predict;
    std::optional<std::string> save;
    std::optional<std::string> save_model;
    std::optional<std::string> model;
    std::optional<std::size_t> folds;
    std::optional<double> holdout;
    RidgeOptions ridge;
    std::optional<arma::vec> check;
    std::vector<std::string> axes;
    bool compare = false;
    bool timings = false;

    void add_to(Options& options, const About& about);

    /// What to load: without --data, the section's example as far as the reader leaves it alone.
    DataRequest completed(const About& about) const;
};

} // namespace melon
