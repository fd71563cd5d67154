#include <melon/base/progress.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/random.hpp>
#include <melon/evaluation/cross_validation.hpp>

#include <algorithm>

namespace melon {
namespace {

Prediction certainty(arma::uword label, arma::uword rows, arma::uword classes) {
    Prediction prediction{.labels = arma::uvec(rows, arma::fill::value(label)),
                          .probabilities = arma::mat(rows, classes)};
    prediction.probabilities.col(label).ones();
    return prediction;
}

template <class Matrix>
void place(const Matrix& part, const arma::uvec& rows, arma::uword all_rows, Matrix& whole) {
    if (part.is_empty()) {
        return;
    }
    if (whole.is_empty()) {
        whole.zeros(all_rows, part.n_cols);
    }
    whole.rows(rows) = part;
}

} // namespace

Folds make_folds(const Dataset& data, arma::uword count, std::uint64_t seed) {
    const arma::uword m = data.design.n_rows();
    if (count == m) {
        return {count, arma::regspace<arma::uvec>(0, m - 1)};
    }
    arma::uvec order = Random(seed).permutation(m);
    if (!data.labels.is_empty()) {
        std::ranges::stable_sort(order, {}, [&](arma::uword row) { return data.labels[row]; });
    }
    Folds folds{count, arma::uvec(m)};
    for (arma::uword i = 0; i < m; ++i) {
        folds.of_row(order(i)) = i % count;
    }
    return folds;
}

Prediction cross_validate(const Dataset& data, const Folds& folds, const FoldLearner& learn) {
    const arma::uword m = data.design.n_rows();
    Prediction whole;
    bool has_probabilities = true;
    Progress progress("cross-validation", folds.count);

    const auto run_fold = [&](std::size_t fold) -> std::function<void()> {
        const arma::uvec test = folds.test_rows(fold);
        const arma::uvec others = folds.training_rows(fold);
        const std::optional<Dataset> refilled =
            data.unfilled ? std::optional(data.filled_from(others)) : std::nullopt;
        const Dataset& all = refilled ? *refilled : data;
        const Dataset training = all.with_rows(others);
        const arma::uvec present = arma::find(training.class_sizes());
        const Prediction part = present.n_elem == 1
                                    ? certainty(present(0), test.n_elem, data.classes.size())
                                    : learn(training, fold)(all.design.with_rows(test));
        return [&, part, test] {
            place(part.values, test, m, whole.values);
            place(part.labels, test, m, whole.labels);
            place(part.probabilities, test, m, whole.probabilities);
            has_probabilities = has_probabilities && !part.probabilities.is_empty();
            progress.advance();
        };
    };

    // A large table keeps the threads busy within one fit, and only one fit takes memory.
    if (lanes(data.design).size() >= 4 * std::size_t{thread_count()}) {
        for (arma::uword fold = 0; fold < folds.count; ++fold) {
            run_fold(fold)();
        }
    } else {
        parallel_for_ordered(folds.count, run_fold);
    }
    if (!has_probabilities) {
        whole.probabilities.reset();
    }
    return whole;
}

} // namespace melon
