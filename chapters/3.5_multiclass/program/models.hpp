#pragma once

#include <melon/multiclass/files/examples.hpp>
#include <melon/multiclass/kept.hpp>
#include <melon/program/section.hpp>

#include <string>
#include <vector>

namespace melon::multiclass {

/// "+ - 0 +", cut short if it is long.
std::string signs(const arma::mat& word);

/// Prints each code word with its distances from the example's word.
void print_distances(Report& report, const Example& example);

/// These print, record and draw.
void describe_code(Report& report, const std::vector<std::string>& classes, const Code& M);
void describe_word(Report& report, const Example& example, Distance distance);

class CodeModel : public Model {
public:
    /// `word` is that of --decode, or empty.
    CodeModel(const Dataset& data, FitOptions options, arma::vec word);
    Prediction predict(const Design& design) const override;
    std::optional<KeptModel> kept(const Dataset& training) const override;
    void describe(const Outcome& outcome, Report& report) const override;
    std::optional<Prediction> shortcut(const Dataset& data, const Folds& folds) const override;

private:
    FitOptions options_;
    arma::vec word_;
    Fit fit_;
};

class SoftmaxModel : public Model {
public:
    SoftmaxModel(const Dataset& data, const softmax::FitOptions& options);
    Prediction predict(const Design& design) const override;
    std::optional<KeptModel> kept(const Dataset& training) const override;
    void describe(const Outcome& outcome, Report& report) const override;

private:
    softmax::FitOptions options_;
    softmax::Fit fit_;
};

} // namespace melon::multiclass
