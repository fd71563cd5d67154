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

/// What --ridge and --standardise ask for. Without a strength it is the library's default.
struct Ridge {
    std::optional<double> strength;
    bool standardised = false;
};

/// fit(), with this ridge in place of that of the options.
Fit fit_code(const Dataset& data, FitOptions options, const Ridge& ridge);

class CodeModel : public Model {
public:
    /// `word` is that of --decode, or empty.
    CodeModel(const Dataset& data, FitOptions options, Ridge ridge, arma::vec word);
    Prediction predict(const Design& design) const override;
    std::optional<KeptModel> kept(const Dataset& training) const override;
    void describe(const Outcome& outcome, Report& report) const override;
    std::optional<Prediction> shortcut(const Dataset& data, const Folds& folds) const override;

private:
    FitOptions options_;
    Ridge ridge_;
    arma::vec word_;
    Fit fit_;
};

class SoftmaxModel : public Model {
public:
    SoftmaxModel(const Dataset& data, Ridge ridge);
    Prediction predict(const Design& design) const override;
    std::optional<KeptModel> kept(const Dataset& training) const override;
    void describe(const Outcome& outcome, Report& report) const override;

private:
    Ridge ridge_;
    softmax::Fit fit_;
};

} // namespace melon::multiclass
