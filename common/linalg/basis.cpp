#include <melon/base/limits.hpp>
#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/design/vector_unit.hpp>
#include <melon/linalg/basis.hpp>

#include <algorithm>
#include <cmath>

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

using Coefficients = std::vector<DoubleDouble>;

Coefficients times_factor(const Coefficients& coefficients, double root) {
    Coefficients product(coefficients.size() + 1);
    for (std::size_t k = 0; k < coefficients.size(); ++k) {
        product[k] = product[k] + (DoubleDouble{-root} * coefficients[k]);
        product[k + 1] = coefficients[k];
    }
    return product;
}

/// `hi` and `lo` come in holding x, and leave holding before × (x - root) × scale.
MELON_VECTORISED void next_polynomial(arma::uword n, const double* before_hi,
                                      const double* before_lo, double root, double scale,
                                      double* hi, double* lo) {
    const auto at = [=](arma::uword i) {
        const DoubleDouble bracket = exact_sum(hi[i], -root);
        const DoubleDouble value =
            DoubleDouble{before_hi[i], before_lo[i]} * exact_sum(bracket.hi, bracket.lo + lo[i]);
        hi[i] = value.hi * scale;
        lo[i] = value.lo * scale;
    };
#pragma omp simd
    for (arma::uword i = 0; i < n; ++i) {
        at(i);
    }
}

} // namespace

Basis::Basis(const Design& design, bool with_runs) : bases_(counting_from(0, design.n_features())) {
    if (!with_runs && !design.has_powers()) {
        return;
    }
    for (arma::uword j = 0; j < design.n_features(); j += runs_.back().features.n_elem) {
        const unsigned degree = powers_from(design.features(), j);
        const auto powers = arma::regspace<arma::uvec>(1, std::max(degree, 1U));
        runs_.push_back({powers + j - 1, powers});
        if (degree > 0) {
            choose(runs_.back(), design.column(j));
        }
    }
}

void Basis::choose(Run& run, const arma::vec& x) {
    const auto degree = static_cast<double>(run.features.n_elem);
    double root = x(arma::abs(x).index_max());
    const double log_size = std::isnormal(root) ? std::log2(std::abs(root)) : 0;
    run.largest = std::max(log_size, degree * log_size);
    run.smallest = std::min(log_size, degree * log_size);
    run.offset = degree * (log_size - std::log2(arma::range(x)));

    Coefficients coefficients{{1}};
    arma::vec values(x.n_elem, arma::fill::ones);
    std::vector<double> roots;
    double log_height = 0;
    for (const arma::uword own : run.features) {
        values %= x - root;
        roots.push_back(root);
        const arma::uword peak = arma::abs(values).index_max();
        const bool varies = std::isnormal(values(peak));
        const double scale = varies ? std::ldexp(1.0, -std::ilogb(values(peak))) : 1;
        values *= scale;
        coefficients = times_factor(coefficients, root);
        for (DoubleDouble& coefficient : coefficients) {
            coefficient = coefficient * DoubleDouble{scale};
        }
        double sensitivity = 0;
        for (const double earlier : roots) {
            sensitivity += varies ? std::abs(x(peak) / (x(peak) - earlier)) : 0;
        }
        if (run.features.n_elem > 1) {
            polynomials_.push_back({run.features(0), own, root, scale, sensitivity, coefficients});
            bases_(own) = run.features(0);
        }

        log_height -= std::log2(scale);
        const auto other_brackets = static_cast<double>(roots.size() - 1);
        run.smallest =
            std::min(run.smallest, log_height - (other_brackets * std::max(log_size, 0.0)));
        root = x(peak);
    }
}

Design Basis::arguments(const Design& design) const {
    return design.with_features(bases_).with_constant();
}

Packed Basis::packed_arguments(const Design& design) const {
    return is_identity() ? Packed(design.with_constant()) : Packed(arguments(design), {});
}

PreciseMatrix Basis::evaluate(PreciseMatrix block) const {
    if (polynomials_.empty()) {
        return block;
    }
    auto& [hi, lo] = block;
    lo.resize(arma::size(hi));
    const PreciseVector one(arma::ones(hi.n_rows));
    for (const Polynomial& p : polynomials_) {
        const bool linear = p.own == p.first;
        next_polynomial(hi.n_rows, linear ? one.hi.memptr() : hi.colptr(p.own - 1),
                        linear ? one.lo.memptr() : lo.colptr(p.own - 1), p.root, p.scale,
                        hi.colptr(p.own), lo.colptr(p.own));
    }
    return block;
}

arma::mat Basis::columns(const Design& design) const {
    limits::require_memory(static_cast<double>(design.n_rows() * n_columns()),
                           "the powers of the columns");
    arma::mat Z(design.n_rows(), n_columns(), arma::fill::none);
    for_each_block(arguments(design), [&](const Block& block) {
        Z.rows(block.rows) = evaluate({std::move(block.X)}).hi.head_cols(Z.n_cols);
    });
    return Z;
}

PreciseVector Basis::values(arma::mat block, const PreciseVector& v) const {
    const arma::vec zeros(block.n_rows);
    return add_product(zeros, evaluate({std::move(block)}), v);
}

arma::vec Basis::scores(const Design& design, const PreciseVector& v) const {
    const Packed X = packed_arguments(design);
    arma::vec f(design.n_rows());
    for_each_block(X.numbers(), [&](const Block& block) {
        if (is_identity()) {
            const PreciseMatrix numbers{std::move(block.X)};
            f(block.rows) = add_product(arma::vec(numbers.hi.n_rows), X, block.rows, numbers, v).hi;
        } else {
            f(block.rows) = values(std::move(block.X), v).hi;
        }
    });
    return f;
}

arma::vec Basis::sensitivity() const {
    arma::vec factors(bases_.n_elem, arma::fill::ones);
    for (const Polynomial& p : polynomials_) {
        factors(p.own) += p.sensitivity;
    }
    return factors;
}

template <class Visit>
void Basis::for_each_entry(arma::uword constant, const Visit& visit) const {
    for (const Polynomial& p : polynomials_) {
        for (std::size_t k = 0; k < p.coefficients.size(); ++k) {
            visit(k == 0 ? constant : p.first + k - 1, p.own, p.coefficients[k]);
        }
    }
}

arma::uvec Basis::replaced() const {
    arma::uvec features(polynomials_.size());
    std::ranges::transform(polynomials_, features.begin(), &Polynomial::own);
    return features;
}

PreciseVector Basis::weights(const PreciseVector& v) const {
    PreciseVector w = v;
    w.hi(replaced()).zeros();
    w.lo(replaced()).zeros();
    for_each_entry(v.hi.n_elem - 1, [&](arma::uword i, arma::uword j, DoubleDouble entry) {
        w.set(i, w(i) + (entry * v(j)));
    });
    return w;
}

arma::mat Basis::rounded_weights(arma::mat V) const {
    if (polynomials_.empty()) {
        return V;
    }
    arma::mat W = V;
    W.rows(replaced()).zeros();
    for_each_entry(V.n_rows - 1, [&](arma::uword i, arma::uword j, DoubleDouble entry) {
        W.row(i) += entry.hi * V.row(j);
    });
    return W;
}

arma::uvec Basis::features_of(const arma::uvec& columns) const {
    arma::vec chosen(n_columns() + 1);
    chosen(columns).ones();
    return columns.is_empty() ? columns
                              : arma::find(rounded_weights(chosen).head_rows(bases_.n_elem));
}

} // namespace melon
