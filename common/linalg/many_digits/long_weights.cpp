#include <melon/design/indices.hpp>
#include <melon/linalg/many_digits/long_weights.hpp>

#include <algorithm>

namespace melon {
namespace {

constexpr arma::uword bits_of_double = 53;

many_digits::Vector room_for(arma::uword count, arma::uword parts) {
    many_digits::Vector zeros(count, many_digits::Real(0, bits_of_double * (parts + 2)));
    return zeros;
}

} // namespace

void LongWeights::add_at(const arma::uvec& places, const many_digits::Vector& terms) {
    for (arma::uword k = 0; k < places.n_elem; ++k) {
        values[places(k)] += terms[k];
    }
}

void Basis::add_weights(const PreciseVector& v, const arma::uvec& places, LongWeights& sum) const {
    const mp_bitcnt_t bits = sum.values.front().get_prec();
    many_digits::Vector w;
    for (arma::uword j = 0; j < v.hi.n_elem; ++j) {
        w.push_back(many_digits::widened(v(j), bits));
    }
    many_digits::Vector product; // its coefficients of 1, x, x², ...
    for (const Polynomial& p : polynomials_) {
        if (p.own == p.first) {
            product = {many_digits::Real(1, bits)};
        }
        product.insert(product.begin(), many_digits::Real(0, bits));
        const many_digits::Real coefficient = w[p.own];
        w[p.own] = 0;
        for (std::size_t k = 0; k < product.size(); ++k) {
            if (k + 1 < product.size()) {
                product[k] -= p.root * product[k + 1];
            }
            product[k] *= p.scale;
            (k == 0 ? w.back() : w[p.first + k - 1]) += coefficient * product[k];
        }
    }
    sum.add_at(places, w);
}

namespace many_digits {

arma::mat weights_in_parts(const Basis& basis, const PreciseVector& v) {
    double cancelled_bits = 0;
    for (const Run& run : basis.runs()) {
        cancelled_bits = std::max(cancelled_bits, run.largest - run.smallest);
    }
    constexpr double range_of_doubles = 2000;
    arma::mat parts(basis.weights(v).hi.n_elem,
                    3 + (static_cast<arma::uword>(std::min(cancelled_bits, range_of_doubles)) /
                         bits_of_double));
    LongWeights rest{room_for(parts.n_rows, parts.n_cols)};
    basis.add_weights(v, counting_from(0, parts.n_rows), rest);
    for (arma::uword k = 0; k < parts.n_cols; ++k) {
        parts.col(k) = narrowed(rest.values).hi;
        for (arma::uword j = 0; j < parts.n_rows; ++j) {
            rest.values[j] -= widened({parts(j, k)}, bits_of_double);
        }
    }
    return parts;
}

Vector joined(const arma::mat& parts) {
    Vector sums = room_for(parts.n_rows, parts.n_cols);
    for (arma::uword k = 0; k < parts.n_elem; ++k) {
        sums[k % parts.n_rows] += parts[k];
    }
    return sums;
}

} // namespace many_digits
} // namespace melon
