#include <melon/base/input_error.hpp>
#include <melon/design/parallel.hpp>
#include <melon/harness/expect.hpp>
#include <melon/harness/invariants.hpp>
#include <melon/harness/samples.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon::verify {
namespace {

constexpr arma::uword battery_columns = 4;

/// `rows` is the size of the smallest class, which is the last.
Sample table_for(arma::uword classes, arma::uword rows) {
    if (classes == 0) {
        Sample sample = planted_line(3 * rows, battery_columns, 1);
        sample.y += 1 - sample.y.min();
        return sample;
    }
    std::vector<arma::uword> sizes;
    for (arma::uword k = classes; k-- > 0;) {
        sizes.push_back(rows + (k * rows / (classes - 1)));
    }
    return gaussian_classes(sizes, battery_columns);
}

Sample rows_of(Sample sample, const arma::uvec& rows) {
    sample.X = arma::mat(sample.X.rows(rows));
    sample.y = arma::vec(sample.y(rows));
    if (sample.classes > 0) {
        sample.labels = arma::uvec(sample.labels(rows));
    }
    return sample;
}

class Trial {
public:
    Trial(FitAndPredict model, Battery battery, Place place)
        : model_(std::move(model)), battery_(std::move(battery)), place_(place),
          usual_(model_(table_.dataset(), fresh_)) {}

    void run() const {
        expect_sound("the usual table", usual_, fresh_.n_rows);
        using Step = std::pair<Invariant, void (Trial::*)() const>;
        for (const auto& [invariant, step] :
             {Step{Invariant::row_order, &Trial::row_order},
              Step{Invariant::column_order, &Trial::column_order},
              Step{Invariant::units, &Trial::units}, Step{Invariant::offsets, &Trial::offsets},
              Step{Invariant::labels, battery_.classes > 0 ? &Trial::labels : &Trial::target_units},
              Step{Invariant::threads, &Trial::threads}, Step{Invariant::sizes, &Trial::sizes}}) {
            if (std::ranges::count(battery_.except, invariant) == 0) {
                (this->*step)();
            }
        }
    }

private:
    void row_order() const {
        const Sample shuffled = rows_of(table_, Random().permutation(table_.X.n_rows));
        expect_same("row order", model_(shuffled.dataset(), fresh_), usual_, battery_.tolerance);
    }

    void column_order() const {
        expect_unchanged_by(
            "column order", battery_.tolerance,
            [](const arma::mat& X) -> arma::mat { return X.cols(arma::uvec{2, 0, 3, 1}); });
    }

    void units() const {
        expect_unchanged_by("units", battery_.tolerance, [](const arma::mat& X) -> arma::mat {
            return X * arma::diagmat(arma::vec{1e6, -3, 1e-6, 0.07});
        });
    }

    void offsets() const {
        // Adding an offset rounds the data themselves.
        constexpr double offset = 1000;
        expect_unchanged_by("offsets", battery_.tolerance + tolerance::conditioned(offset),
                            [](const arma::mat& X) -> arma::mat {
                                return X.each_row() + arma::rowvec{offset, 0, -offset, 1};
                            });
    }

    void labels() const {
        const arma::uword n = battery_.classes;
        const arma::uvec new_label = arma::shift(arma::regspace<arma::uvec>(0, n - 1), -1);
        const arma::uvec old_label = arma::sort_index(new_label);
        Dataset renamed = table_.dataset();
        renamed.labels = new_label(table_.labels);
        if (renamed.positive) {
            renamed.positive = new_label(*renamed.positive);
        }
        Prediction got = model_(renamed, fresh_);
        got.labels = arma::uvec(old_label(got.labels));
        if (!got.probabilities.is_empty()) {
            got.probabilities = arma::mat(got.probabilities.cols(new_label));
        }
        expect_same("renamed labels", got, usual_, battery_.tolerance);
    }

    void target_units() const {
        constexpr double factor = 1e5;
        Dataset rescaled = table_.dataset();
        rescaled.y *= factor;
        Prediction got = model_(rescaled, fresh_);
        got.values /= factor;
        expect_same("the target's units", got, usual_, battery_.tolerance);
    }

    void threads() const {
        // Enough rows for several threads to share.
        const Dataset large =
            table_for(battery_.classes, 12'000 / std::max<arma::uword>(battery_.classes, 2))
                .dataset();
        Prediction alone;
        Prediction shared;
        with_threads(1, [&] { alone = model_(large, fresh_); });
        with_threads(3, [&] { shared = model_(large, fresh_); });
        expect_same("thread count", shared, alone, {0, "exact"});
        if (!alone.projections.is_empty()) {
            expect_equal("thread count: projections", shared.projections, alone.projections,
                         place_);
        }
    }

    void sizes() const {
        for (arma::uword m = 0; m <= 3; ++m) {
            for (arma::uword d = 0; d <= 3; ++d) {
                const Context with(fmt::format("{} rows, {} columns", m, d));
                expect_coping(m, d);
            }
            const Context with(fmt::format("{} rows to predict", m));
            const arma::mat few = fresh_.head_rows(m);
            expect_sound("sizes 0 to 3", model_(table_.dataset(), few), m);
        }
    }

    void expect_coping(arma::uword m, arma::uword d) const {
        Sample tiny = rows_of(table_, Random().sample(table_.X.n_rows, m));
        tiny.X = arma::mat(tiny.X.head_cols(d));
        for (arma::uword i = 0; i < tiny.labels.n_elem; ++i) {
            tiny.labels(i) = i % battery_.classes;
        }
        try {
            const arma::mat narrow = fresh_.head_cols(d);
            expect_sound("sizes 0 to 3", model_(tiny.dataset(), narrow), fresh_.n_rows);
        } catch (const InputError&) {
            expect_below("rows of a refused table", m, battery_.classes == 0 ? 1 : 2, place_);
        }
    }

    void expect_sound(const std::string& what, const Prediction& got, arma::uword rows) const {
        expect_equal(what + ": predictions",
                     battery_.classes == 0 ? got.values.n_elem : got.labels.n_elem, rows, place_);
        expect_true(what + ": finite numbers",
                    got.values.is_finite() && got.projections.is_finite(), place_);
        if (!got.labels.is_empty()) {
            expect_below(what + ": labels", got.labels, static_cast<double>(battery_.classes),
                         place_);
        }
        if (!got.probabilities.is_empty()) {
            expect_at_least(what + ": probabilities", got.probabilities, 0, place_);
            expect_near(what + ": sum of probabilities", arma::sum(got.probabilities, 1),
                        arma::ones(rows), tolerance::rounding(battery_.classes), place_);
        }
    }

    void expect_unchanged_by(const std::string& what, const Tolerance& allowed,
                             const std::function<arma::mat(const arma::mat&)>& change) const {
        Sample changed = table_;
        changed.X = change(table_.X);
        expect_same(what, model_(changed.dataset(), change(fresh_)), usual_, allowed);
    }

    void expect_same(const std::string& what, const Prediction& got, const Prediction& expected,
                     const Tolerance& allowed) const {
        if (battery_.classes == 0) {
            expect_near(what + ": values", got.values, expected.values, allowed, place_);
            return;
        }
        expect_equal(what + ": labels", got.labels, expected.labels, place_);
        if (!expected.probabilities.is_empty()) {
            expect_near(what + ": probabilities", got.probabilities, expected.probabilities,
                        allowed, place_);
        }
    }

    FitAndPredict model_;
    Battery battery_;
    Place place_;
    Sample table_ = table_for(battery_.classes, 40);
    arma::mat fresh_ = correlated_rows(50, battery_columns, default_seed + 1);
    Prediction usual_;
};

} // namespace

void expect_invariants(const FitAndPredict& model, const Battery& battery, Place place) {
    Trial(model, battery, place).run();
}

void with_threads(unsigned count, const std::function<void()>& work) {
    const unsigned before = thread_count();
    set_thread_count(count);
    try {
        work();
    } catch (...) {
        set_thread_count(before);
        throw;
    }
    set_thread_count(before);
}

} // namespace melon::verify
