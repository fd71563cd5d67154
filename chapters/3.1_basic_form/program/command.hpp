#pragma once

#include <melon/program/section.hpp>

#include <armadillo>

#include <optional>

namespace melon::basic_form {

/// The book's example: three attributes of the watermelons, ranked by ripeness, and its model.
struct Example {
    DataRequest table{
        .source = "watermelon-3.0",
        .kind = TargetKind::none,
        .features = {"colour", "stem", "sound"},
        .ordinals = {"colour=浅白,青绿,乌黑", "stem=硬挺,稍蜷,蜷缩", "sound=清脆,沉闷,浊响"}};
    arma::vec w{0.2, 0.5, 0.3};
    double b = 1;
};

/// Evaluates a model that the reader types.
class Command : public Section {
public:
    About about() const override;
    void add_options(Options& options) override;
    void prepare(Dataset& data) override;
    std::unique_ptr<Model> fit(const Dataset& data, const Fitting& fitting) const override;

private:
    std::optional<arma::vec> weights_;
    std::optional<double> bias_;
};

} // namespace melon::basic_form
