#include "rival.hpp"

#include <melon/logistic_regression/ridge.hpp>

namespace melon::lda {
namespace {

class LogisticModel : public Model {
public:
    LogisticModel(const Dataset& data, const arma::vec& ridge)
        : positive_(data.positive.value_or(1)),
          fit_(logistic_regression::fit(data.design, data.is_positive(),
                                        {.ridge = ridge, .standard_errors = false})) {}

    Prediction predict(const Design& design) const override {
        return with_positive_at(positive_, fit_.predict(design));
    }

    void describe(const Outcome& /*outcome*/, Report& report) const override {
        if (!fit_.converged) {
            report.warn("no minimum of (3.27) was found, as happens when the classes are "
                        "separated, so the boundary is one of many. Give a --ridge");
        }
    }

private:
    arma::uword positive_;
    logistic_regression::Fit fit_;
};

class LogisticFitter : public Fitter {
public:
    std::unique_ptr<Model> fit(const Dataset& data, const Fitting& fitting) const override {
        return std::make_unique<LogisticModel>(
            data, fitting.ridge.value_or(0) * unit_ridge(data.design, fitting.standardised));
    }

    RidgePath try_ridges(const Dataset& data, const arma::vec& ridges,
                         const Fitting& fitting) const override {
        return logistic_regression::ridge_path(data, ridges, fitting.standardised, fitting.seed);
    }
};

} // namespace

Rival logistic_rival() {
    return {"logistic regression", std::make_shared<LogisticFitter>()};
}

} // namespace melon::lda
