#include <melon/linear_discriminant_analysis/kept.hpp>
#include <melon/linear_discriminant_analysis/solver/whitening.hpp>

namespace melon::lda {
namespace {

Record write_space(const Space& space) {
    return Record().set_columns("axes", space.axes).set_columns("centres", space.centres);
}

Space read_space(const Record& record, arma::uword d, arma::uword N) {
    Space space{record.columns("axes", d), {}, {}};
    space.centres = record.columns("centres", space.axes.n_cols);
    Record::require(space.centres.n_cols == N, "centres");
    return space;
}

Predictor restore(const Record& model, const Dataset& table) {
    model.choice("kind", {"lda"});
    const arma::uword d = table.design.n_features();
    const arma::uword N = table.classes.size();
    Fit fit;
    fit.priors = model.numbers("priors", N);
    Record::require(arma::all(fit.priors >= 0) && arma::any(fit.priors), "priors");
    fit.origin = model.numbers("origin", d);
    fit.directions = model.columns("directions", d);
    Solution solution{{arma::mat(d, 0), arma::mat(0, N), {}},
                      read_space(model.record("space"), d, N)};
    if (model.has("exact_space")) {
        const Record exact = model.record("exact_space");
        solution.exact = read_space(exact, d, N);
        solution.exact.blur = exact.numbers("rounding", solution.exact.axes.n_cols);
    }
    Record::require(!solution.exact.axes.is_empty() ||
                        fit.directions.n_cols == solution.noisy.axes.n_cols,
                    "directions");
    fit.solution = std::make_shared<const Solution>(std::move(solution));
    return [fit](const Design& X) { return fit.predict(X); };
}

} // namespace

const ModelReader reader{"3.4", restore};

KeptModel keep(const Dataset& training, const Fit& fit) {
    Record model;
    model.set("kind", "lda")
        .set_numbers("priors", fit.priors)
        .set_columns("directions", fit.directions)
        .set_numbers("origin", fit.origin)
        .set("space", write_space(fit.solution->noisy));
    if (const Space& exact = fit.solution->exact; !exact.axes.is_empty()) {
        model.set("exact_space", write_space(exact).set_numbers("rounding", exact.blur));
    }
    return {training, model, reader};
}

} // namespace melon::lda
