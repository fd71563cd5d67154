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

arma::uvec shuffled_by_class(const Dataset& data, std::uint64_t seed) {
    arma::uvec order = Random(seed).permutation(data.design.n_rows());
    if (!data.labels.is_empty()) {
        std::ranges::stable_sort(order, {}, [&](arma::uword row) { return data.labels[row]; });
    }
    return order;
}

Folds make_folds(const Dataset& data, arma::uword count, std::uint64_t seed) {
    const arma::uword m = data.design.n_rows();
    if (count == m) {
        return {count, arma::regspace<arma::uvec>(0, m - 1)};
    }
    const arma::uvec order = shuffled_by_class(data, seed);
    Folds folds{count, arma::uvec(m)};
    for (arma::uword i = 0; i < m; ++i) {
        folds.of_row(order(i)) = i % count;
    }
    return folds;
}

void for_each_fold(const Dataset& data, const Folds& folds,
                   const std::function<std::function<void()>(const Fold&)>& work) {
    Progress progress("cross-validation", folds.count);
    const auto run_fold = [&](std::size_t fold) {
        const arma::uvec others = folds.training_rows(fold);
        const std::optional<Dataset> refilled =
            data.unfilled ? std::optional(data.filled_from(others)) : std::nullopt;
        const Dataset& all = refilled ? *refilled : data;
        std::function<void()> last_step =
            work({fold, all.with_rows(others), all.with_rows(folds.test_rows(fold))});
        progress.advance();
        return last_step;
    };

    // A large table keeps the threads busy within one fit, and only one fit takes memory.
    if (lanes(data.design).size() >= 4 * std::size_t{thread_count()}) {
        for (arma::uword fold = 0; fold < folds.count; ++fold) {
            run_fold(fold)();
        }
    } else {
        parallel_for_ordered(folds.count, run_fold);
    }
}

Prediction cross_validate(const Dataset& data, const Folds& folds, const FoldLearner& learn) {
    const arma::uword m = data.design.n_rows();
    Prediction whole;
    bool has_probabilities = true;
    for_each_fold(data, folds, [&](const Fold& fold) -> std::function<void()> {
        const arma::uvec test = folds.test_rows(fold.number);
        const arma::uvec present = arma::find(fold.training.class_sizes());
        const Prediction part = present.n_elem == 1
                                    ? certainty(present(0), test.n_elem, data.classes.size())
                                    : learn(fold.training, fold.number)(fold.test.design);
        return [&, part, test] {
            place(part.values, test, m, whole.values);
            place(part.labels, test, m, whole.labels);
            place(part.probabilities, test, m, whole.probabilities);
            place(part.log_odds, test, m, whole.log_odds);
            has_probabilities = has_probabilities && !part.probabilities.is_empty();
        };
    });
    if (!has_probabilities) {
        whole.probabilities.reset();
    }
    return whole;
}

} // namespace melon
