#pragma once

#include <melon/class_imbalance/fit.hpp>
#include <melon/class_imbalance/smote.hpp>
#include <melon/evaluation/cross_validation.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/table/dataset.hpp>

#include <armadillo>

#include <cstdint>
#include <vector>

// The lesson's tables and trials. In all of them class 1 is positive and rare.
namespace melon::class_imbalance {

/// 998 negative rows in a round cloud, and 2 positive ones in its outskirts.
Dataset trap_table(std::uint64_t seed);

/// Two round clouds of `each` rows that overlap: first the negative one, then the positive one.
Dataset two_clouds(arma::uword each, Random& random);

/// RAND's table, in five folds that keep each person's years together.
struct Study {
    Dataset data;
    Folds folds;
};
Study health_study(std::uint64_t seed);

/// How a method does on held-out rows.
struct Trial {
    Method method;
    Prediction prediction;
    double accuracy;
    Detection found;
    RocCurve curve;
};
Trial trial(const Study& study, const FitOptions& options);

/// A method that draws at random, run with several seeds on the whole table.
struct Draws {
    Method method;
    arma::uword rows_per_fit;
    arma::mat weights; ///< a column per seed, each weight times its feature's standard deviation
};
Draws draws(const Dataset& data, Method method, arma::uword count, std::uint64_t seed);

/// Recall of the handwritten eights that were learnt from, and of the others.
struct Recalls {
    double seen = 0;
    double unseen = 0;
    double balanced_accuracy = 0; ///< on unseen rows
};
struct Copying {
    static constexpr arma::uword eights = 10;
    static constexpr arma::uword others = 300;
    static constexpr arma::uword repeats = 4;

    arma::uvec copies = {1, 3, 10, others / eights};
    std::vector<Recalls> copied = {}; ///< for each number of copies
    Recalls smote = {};
};
Copying copy_eights(std::uint64_t seed);

/// A made-up rare class along an arc, and a model that is free to bend round it.
struct Arc {
    Dataset training;
    Dataset unseen;
    Predictor after_copying;
    Predictor after_smote;
};
Arc arc_experiment(std::uint64_t seed);

} // namespace melon::class_imbalance
