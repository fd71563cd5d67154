#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/linalg/many_digits/long_weights.hpp>
#include <melon/linalg/precise_scores.hpp>

#include <cmath>

namespace melon {
namespace {

PreciseVector first_two(const arma::mat& parts) {
    PreciseVector w(arma::vec(parts.col(0)));
    w.lo = parts.col(1);
    return w;
}

/// For each feature and then the constant: the first of its run x, x², x³, ..., or else itself.
arma::uvec first_powers(const Design& design, bool follows_runs) {
    const std::vector<Feature>& features = design.features();
    arma::uvec first = counting_from(0, features.size() + 1);
    for (arma::uword j = 1; follows_runs && j < features.size(); ++j) {
        const Feature& start = features[first(j - 1)];
        if (start.power == 1 && start.attribute == features[j].attribute &&
            features[j].power == j + 1 - first(j - 1)) {
            first(j) = first(j - 1);
        }
    }
    return first;
}

/// In a block of `arguments`, x stands for each of its powers.
PreciseMatrix raised(const arma::mat& arguments, const arma::uvec& first) {
    PreciseMatrix X{arguments, arma::mat(arma::size(arguments))};
    for (arma::uword j = 0; j < first.n_elem; ++j) {
        for (arma::uword i = 0; first[j] != j && i < arguments.n_rows; ++i) {
            const DoubleDouble power = DoubleDouble{X.hi.at(i, j - 1), X.lo.at(i, j - 1)} *
                                       DoubleDouble{arguments.at(i, j)};
            X.hi.at(i, j) = power.hi;
            X.lo.at(i, j) = power.lo;
        }
    }
    return X;
}

double long_score(const arma::rowvec& arguments, const arma::uvec& first,
                  const many_digits::Vector& w) {
    many_digits::Real sum(0, w.front().get_prec());
    many_digits::Real power = sum;
    for (arma::uword j = 0; j < first.n_elem; ++j) {
        if (first[j] == j) {
            power = 1;
        }
        power *= arguments[j];
        sum += power * w[j];
    }
    return many_digits::narrowed(sum).hi;
}

} // namespace

/// 32 digits serve a row unless its terms cancel more than 13 of them.
arma::mat PreciseScores::operator()(const Design& design) const {
    constexpr double harmless = 1e13;
    const arma::uvec first = first_powers(design, has_exact_powers);
    const PreciseVector w = first_two(parts);
    const many_digits::Vector long_w =
        parts.n_cols > 2 ? many_digits::joined(parts) : many_digits::Vector();
    arma::mat scores(design.n_rows(), 1);
    for_each_block(design.with_constant().with_features(first), [&](const Block& block) {
        const PreciseMatrix X = raised(block.X, first);
        arma::vec f = add_product(arma::vec(X.hi.n_rows), X, w).hi;
        const arma::vec terms = arma::abs(X.hi) * arma::abs(w.hi);
        for (arma::uword i = 0; i < f.n_elem && !long_w.empty(); ++i) {
            if (std::isfinite(terms[i]) && terms[i] > harmless * std::abs(f[i])) {
                f[i] = long_score(block.X.row(i), first, long_w);
            }
        }
        scores.rows(block.rows) = f;
    });
    for (const Departure& departure : departures) {
        for_each_block(design.centred(departure.centre), [&](const Block& block) {
            const arma::vec more = block.X * departure.weights;
            scores.rows(block.rows) +=
                more % (arma::abs(more) > arma::abs(block.X) * departure.rounding);
        });
    }
    return scores;
}

PreciseScores mean_of(const std::vector<PreciseScores>& scores) {
    const double share = 1 / static_cast<double>(scores.size());
    PreciseVector sum(arma::vec(scores.front().parts.n_rows));
    PreciseScores mean;
    for (const PreciseScores& each : scores) {
        sum += share * first_two(each.parts);
        for (const auto& [centre, weights, rounding] : each.departures) {
            mean.departures.push_back({centre, share * weights, share * rounding});
        }
    }
    mean.parts = arma::join_rows(sum.hi, sum.lo);
    return mean;
}

} // namespace melon
