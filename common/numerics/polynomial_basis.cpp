#include <melon/base/limits.hpp>
#include <melon/numerics/blocks.hpp>
#include <melon/numerics/polynomial_basis.hpp>
#include <melon/numerics/random.hpp>
#include <melon/numerics/vector_unit.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace melon {
namespace {

/// How many of x, x², x³, ... follow each other from this feature on.
unsigned powers_from(const std::vector<Feature>& features, arma::uword first) {
    unsigned count = 0;
    for (arma::uword j = first; j < features.size(); ++j, ++count) {
        if (features[j].attribute != features[first].attribute || features[j].level ||
            features[j].power != count + 1) {
            break;
        }
    }
    return count;
}

/// The same for a column in any units, and hardly ever for two others. It spares comparing them.
double signature(const arma::vec& x, const arma::vec& probe) {
    return std::abs(arma::dot(arma::normalise(x - arma::mean(x)), probe));
}

Coefficients times_factor(const Coefficients& coefficients, double root) {
    Coefficients product(coefficients.size() + 1);
    for (std::size_t k = 0; k < coefficients.size(); ++k) {
        product[k] = product[k] + (DoubleDouble{-root} * coefficients[k]);
        product[k + 1] = coefficients[k];
    }
    return product;
}

/// `hi` comes in holding x, and leaves with `lo` holding before × (x - root) × scale.
MELON_VECTORISED void next_polynomial(arma::uword n, const double* before_hi,
                                      const double* before_lo, double root, double scale,
                                      double* hi, double* lo) {
    const auto at = [=](arma::uword i) {
        const DoubleDouble value =
            DoubleDouble{before_hi[i], before_lo[i]} * exact_sum(hi[i], -root);
        hi[i] = value.hi * scale;
        lo[i] = value.lo * scale;
    };
#pragma omp simd
    for (arma::uword i = 0; i < n; ++i) {
        at(i);
    }
}

} // namespace

PolynomialBasis::PolynomialBasis(const Design& design, bool intercept, double ridge)
    : runs_(find_runs(design)) {
    for (Run& run : runs_) {
        choose(run, design.column(run.features.front()), intercept, ridge);
    }
}

std::vector<PolynomialBasis::Run> PolynomialBasis::find_runs(const Design& design) {
    std::vector<Run> runs;
    std::vector<double> signatures;
    arma::vec probe;
    for (arma::uword j = 0; j < design.n_features(); ++j) {
        const unsigned degree = powers_from(design.features(), j);
        if (degree < 2) {
            continue;
        }
        if (probe.is_empty()) {
            probe = Random().normal(design.n_rows(), 1);
        }
        const arma::vec u = design.column(j);
        const double own = signature(u, probe);
        std::size_t k = 0;
        for (; k < runs.size(); ++k) {
            const bool alike = runs[k].degree == degree && std::abs(signatures[k] - own) < 1e-4;
            if (const auto copy = alike
                                      ? find_conversion(design.column(runs[k].features.front()), u)
                                      : std::nullopt) {
                runs[k].copies.push_back(*copy);
                break;
            }
        }
        if (k == runs.size()) {
            runs.push_back({degree});
            signatures.push_back(own);
        }
        for (unsigned power = 0; power < degree; ++power) {
            runs[k].features.push_back(j + power);
        }
    }
    return runs;
}

void PolynomialBasis::choose(Run& run, const arma::vec& x, bool intercept, double ridge) {
    const Sharing shared = sharing(run.copies, run.degree, intercept);
    const bool adds_constant = !intercept && std::ranges::any_of(run.copies, &Conversion::shifts);
    std::vector<Polynomial>& chosen = run.polynomials;
    Coefficients coefficients{{1}};
    arma::vec values(x.n_elem, arma::fill::ones);
    double root = intercept || adds_constant ? x(arma::abs(x).index_max()) : 0;
    for (unsigned power = 1; power <= run.degree; ++power) {
        values %= x - root;
        coefficients = times_factor(coefficients, root);
        const arma::uword peak = arma::abs(values).index_max();
        const double height = std::abs(values(peak));
        double penalty = 0;
        for (const Coefficients weights = shared(coefficients);
             const DoubleDouble& weight : std::span(weights).subspan(1)) {
            penalty = std::max(penalty, std::sqrt(ridge) * std::abs(weight.hi));
        }

        const double size = std::max(height, penalty);
        const double scale = size > 0 ? std::ldexp(1.0, -std::ilogb(size)) : 1;
        values *= scale;
        for (DoubleDouble& coefficient : coefficients) {
            coefficient = coefficient * DoubleDouble{scale};
        }
        chosen.push_back({root, scale, 0, shared(coefficients)});
        for (const Polynomial& factor : chosen) {
            chosen.back().sensitivity +=
                height > 0 ? std::abs(x(peak) / (x(peak) - factor.root)) : 0;
        }
        // The ridge acts like more samples at x = 0, so that is where this polynomial may peak.
        root = height > penalty ? x(peak) : 0;
    }
    if (adds_constant) {
        chosen.push_back({0, 1, 0, shared({{1}})});
    }
}

Design PolynomialBasis::arguments(const Design& design) const {
    arma::uvec features(design.n_features());
    std::iota(features.begin(), features.end(), 0);
    for (const Run& run : runs_) {
        features(arma::uvec(run.features)).fill(run.features.front());
    }
    return design.with_features(features).with_constant();
}

PreciseMatrix PolynomialBasis::evaluate(arma::mat& block) const {
    if (is_identity()) {
        return {block};
    }
    arma::mat lo(arma::size(block));
    const PreciseVector one(arma::ones(block.n_rows));
    for (const auto& [degree, features, copies, polynomials] : runs_) {
        for (std::size_t k = 0; k < degree; ++k) {
            const arma::uword j = features[k];
            next_polynomial(block.n_rows, k == 0 ? one.hi.memptr() : block.colptr(j - 1),
                            k == 0 ? one.lo.memptr() : lo.colptr(j - 1), polynomials[k].root,
                            polynomials[k].scale, block.colptr(j), lo.colptr(j));
        }
        for (std::size_t k = degree; k < features.size(); ++k) {
            block.col(features[k]).fill(k < polynomials.size() ? 1 : 0);
        }
    }
    return {block, std::move(lo)};
}

Design PolynomialBasis::columns(const Design& design) const {
    if (is_identity()) {
        return design;
    }
    const arma::uword d = design.n_features();
    limits::require_memory(static_cast<double>(design.n_rows() * d), "the powers of the columns");
    arma::mat values(design.n_rows(), d, arma::fill::none);
    for_each_block(arguments(design), [&](const Block& block) {
        values.rows(block.rows) = evaluate(block.X).hi.head_cols(d);
    });
    return {std::move(values)};
}

arma::vec PolynomialBasis::sensitivity(arma::uword features) const {
    arma::vec factors(features, arma::fill::ones);
    for (const Run& run : runs_) {
        for (std::size_t k = 0; k < run.polynomials.size(); ++k) {
            factors(run.features[k]) += run.polynomials[k].sensitivity;
        }
    }
    return factors;
}

template <class Visit>
void PolynomialBasis::for_each_entry(arma::uword constant, const Visit& visit) const {
    for (const Run& run : runs_) {
        for (std::size_t k = 0; k < run.polynomials.size(); ++k) {
            const Coefficients& coefficients = run.polynomials[k].coefficients;
            for (std::size_t i = 0; i < coefficients.size(); ++i) {
                visit(i == 0 ? constant : run.features[i - 1], run.features[k], coefficients[i]);
            }
        }
    }
}

arma::uvec PolynomialBasis::replaced() const {
    std::vector<arma::uword> features;
    for (const Run& run : runs_) {
        features.insert(features.end(), run.features.begin(), run.features.end());
    }
    return {features};
}

arma::uvec PolynomialBasis::copied() const {
    arma::uvec features;
    for (const Run& run : runs_) {
        features =
            run.copies.empty() ? features : arma::join_cols(features, arma::uvec(run.features));
    }
    return features;
}

arma::vec PolynomialBasis::beyond_copies(const Design& design, const PreciseVector& w) const {
    arma::vec beyond(design.n_rows());
    for (const Run& run : runs_) {
        for (std::size_t c = 0; c < run.copies.size(); ++c) {
            const arma::uword first = run.features[(c + 1) * run.degree];
            const auto share = [&](DoubleDouble u) {
                DoubleDouble sum;
                for (arma::uword j = first + run.degree; j-- > first;) {
                    sum = (sum + w(j)) * u;
                }
                return sum;
            };
            const arma::vec x = design.column(run.features.front());
            const arma::vec u = design.column(first);
            for (arma::uword i = 0; i < x.n_elem; ++i) {
                if (!run.copies[c].holds(x(i), u(i))) {
                    beyond(i) += (share({u(i)}) + -share(run.copies[c](x(i)))).hi;
                }
            }
        }
    }
    return beyond;
}

PreciseVector PolynomialBasis::weights(const PreciseVector& v) const {
    PreciseVector w = v;
    w.hi(replaced()).zeros();
    w.lo(replaced()).zeros();
    for_each_entry(v.hi.n_elem - 1, [&](arma::uword i, arma::uword j, DoubleDouble entry) {
        w.set(i, w(i) + (entry * v(j)));
    });
    return w;
}

PreciseVector PolynomialBasis::transposed_weights(const PreciseVector& g) const {
    PreciseVector h = g;
    h.hi(replaced()).zeros();
    h.lo(replaced()).zeros();
    for_each_entry(g.hi.n_elem - 1, [&](arma::uword i, arma::uword j, DoubleDouble entry) {
        h.set(j, h(j) + (entry * g(i)));
    });
    return h;
}

arma::mat PolynomialBasis::rounded_weights(arma::mat V) const {
    if (is_identity()) {
        return V;
    }
    arma::mat W = V;
    W.rows(replaced()).zeros();
    for_each_entry(V.n_rows - 1, [&](arma::uword i, arma::uword j, DoubleDouble entry) {
        W.row(i) += entry.hi * V.row(j);
    });
    return W;
}

} // namespace melon
