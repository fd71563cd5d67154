#include "command.hpp"

#include "figures.hpp"

#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/basic_form/importance.hpp>
#include <melon/basic_form/linear_model.hpp>
#include <melon/plots/models.hpp>
#include <melon/program/experiments.hpp>

#include <fmt/format.h>

#include <utility>

namespace melon::basic_form {
namespace {

class TypedModel : public Model {
public:
    TypedModel(arma::vec w, double b) : w_(std::move(w)), b_(b) {}

    Prediction predict(const Design& design) const override {
        return {.values = basic_form::predict(design, w_, b_), .shares = shares(design, w_)};
    }

    void describe(const Outcome& outcome, Report& report) const override {
        const Dataset& data = outcome.data;
        const arma::vec standardised = standardised_weights(data.design, w_);
        report.step("your-model", "Your model");
        report.say("Weights compare only on a common scale, so each is also given times its "
                   "feature's standard deviation.");
        std::vector<Row> rows;
        for (arma::uword j = 0; j < w_.n_elem; ++j) {
            rows.push_back({data.design.features()[j].name, shown(w_(j)), shown(standardised(j))});
        }
        report.table({"feature", "weight", "standardised weight"}, rows);
        report.value("", "bias b", b_);
        report.record("weights", w_);
        report.record("intercept", b_);
        report.record("standardised_weights", standardised);

        report.step("its-predictions", "Its predictions");
        report.say("By (3.1), a prediction is the bias plus each feature's share: its weight times "
                   "its value.");
        report.figure("shares", [&, this] { return shares_figure(data, w_, b_); });
        report.figure("weights", [&, this] { return weights_figure(data, w_); });
    }

private:
    arma::vec w_;
    double b_;
};

/// As in every section, the last column is the target unless the reader says otherwise: here, by
/// giving it a weight.
void set_target_aside(Dataset& data, arma::uword weights) {
    const Design others = data.design.with_first_attributes(data.design.attributes().size() - 1);
    if (data.ends_in_spare_column() && others.n_features() == weights) {
        data.notes.push_back(
            fmt::format("The last column, {}, has no weight and is taken to be the target.",
                        data.design.attributes().back().name));
        data.design = others;
        data.columns.back() = {data.columns.back().name, Role::target, "it has no weight"};
    }
}

} // namespace

About Command::about() const {
    return {
        .number = "3.1",
        .title = "The basic form (基本形式)",
        .task = Task::evaluation,
        .example = Example().table,
        .examples = {{"", "the lesson"},
                     {"--weights 0.2,0.1,0.7 --bias 1", "other weights for colour, stem and sound"},
                     {"--data watermelon-3.0a --weights 3.16,12.52 --bias -4.43 --save scores.csv",
                      "a model on a table, with each feature's share saved"}}};
}

void Command::add_options(Options& options) {
    options.numbers("--weights", weights_,
                    "your model's weights, one per feature. If none is left for the table's last "
                    "column, that column is taken to be the target");
    options.number("--bias", "B", bias_, Range::any, "its bias (default: 0)");
}

void Command::prepare(Dataset& data) {
    if (!weights_) {
        const Example example;
        if (data.source != example.table.source || data.design.names() != example.table.features) {
            throw InputError(
                fmt::format("this section evaluates a model and does not learn one. Give --weights "
                            "for {}, or fit a model with melon-3.2-linear-regression",
                            listed(data.design.names())));
        }
        weights_ = example.w;
        bias_ = bias_.value_or(example.b);
    }
    set_target_aside(data, weights_->n_elem);
    require_one_each(*weights_, data.design.names(), "--weights");
}

std::unique_ptr<Model> Command::fit(const Dataset& /*data*/, const Fitting& /*fitting*/) const {
    return std::make_unique<TypedModel>(weights_.value_or(arma::vec()), bias_.value_or(0));
}

} // namespace melon::basic_form
