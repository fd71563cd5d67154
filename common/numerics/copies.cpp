#include <melon/numerics/copies.hpp>

#include <boost/multiprecision/cpp_bin_float.hpp>

#include <algorithm>
#include <cmath>

namespace melon {
namespace {

/// Powers reach 1e100, and the matrix below holds their squares beside ones.
using Wide = boost::multiprecision::number<boost::multiprecision::cpp_bin_float<250>>;
using WideRows = std::vector<std::vector<Wide>>;

double rounding_of(double x, double u, double slope) {
    return 2 * arma::datum::eps * (std::abs(u) + std::abs(slope * x));
}

/// The line from (x0, u0) to the row that is furthest from it, if all rows lie on it.
std::optional<Conversion> conversion_through(double x0, double u0, const arma::vec& x,
                                             const arma::vec& u) {
    const arma::uword far = arma::abs(x - x0).index_max();
    Conversion line{x0, u0, (u(far) - u0) / (x(far) - x0)};
    line.doubt = (rounding_of(x0, u0, line.slope) + rounding_of(x(far), u(far), line.slope)) /
                 std::abs(x(far) - x0);
    const bool fits = std::ranges::equal(x, u, std::bind_front(&Conversion::holds, &line));
    return fits ? std::optional(line) : std::nullopt;
}

/// A row for each power of x and of its copies: its coefficients of 1, x, x², ...
WideRows expanded_powers(std::vector<Conversion> copies, unsigned degree) {
    copies.insert(copies.begin(), Conversion());
    WideRows rows;
    for (const Conversion& copy : copies) {
        const Wide shift = copy.u0 - (Wide(copy.slope) * copy.x0);
        std::vector<Wide> power(degree + 1);
        power[0] = 1;
        for (unsigned k = 1; k <= degree; ++k) {
            for (unsigned j = k; j > 0; --j) {
                power[j] = (power[j] * shift) + (power[j - 1] * copy.slope);
            }
            power[0] *= shift;
            rows.push_back(power);
        }
    }
    return rows;
}

void subtract_multiple(std::vector<Wide>& from, const Wide& multiple,
                       const std::vector<Wide>& row) {
    for (std::size_t j = 0; j < from.size(); ++j) {
        from[j] -= multiple * row[j];
    }
}

/// (AᵀA)⁻¹Aᵀ for the columns of A from `first` on, by Gauss-Jordan elimination on (AᵀA, Aᵀ).
/// The rows before `first` are zero.
WideRows pseudoinverse(const WideRows& A, std::size_t first) {
    const std::size_t n = A.front().size();
    WideRows both(n, std::vector<Wide>(n + A.size()));
    for (std::size_t i = first; i < n; ++i) {
        for (std::size_t r = 0; r < A.size(); ++r) {
            both[i][n + r] = A[r][i];
            for (std::size_t j = first; j < n; ++j) {
                both[i][j] += A[r][i] * A[r][j];
            }
        }
    }
    for (std::size_t i = first; i < n; ++i) {
        std::ranges::for_each(both[i], [pivot = both[i][i]](Wide& entry) { entry /= pivot; });
        for (std::size_t k = first; k < n; ++k) {
            subtract_multiple(both[k], k == i ? Wide(0) : both[k][i], both[i]);
        }
    }
    for (std::vector<Wide>& row : both) {
        row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(n));
    }
    return both;
}

DoubleDouble narrowed(const Wide& x) {
    const auto hi = static_cast<double>(x);
    return {hi, static_cast<double>(x - hi)};
}

} // namespace

DoubleDouble Conversion::operator()(double x) const {
    return DoubleDouble{u0} + (DoubleDouble{slope} * exact_sum(x, -x0));
}

bool Conversion::holds(double x, double u) const {
    return std::abs((u - u0) - (slope * (x - x0))) <=
           rounding_of(x, u, slope) + rounding_of(x0, u0, slope) + (doubt * std::abs(x - x0));
}

std::optional<Conversion> find_conversion(const arma::vec& x, const arma::vec& u) {
    const auto varies = [](const arma::vec& v) {
        return arma::range(v) > 1e3 * arma::datum::eps * arma::norm(v, "inf");
    };
    if (!varies(x) || !varies(u)) {
        return std::nullopt;
    }
    const arma::uword smallest = arma::abs(x).index_min();
    const std::optional<Conversion> multiple = conversion_through(0, 0, x, u);
    return multiple ? multiple : conversion_through(x(smallest), u(smallest), x, u);
}

Sharing sharing(const std::vector<Conversion>& copies, unsigned degree, bool intercept) {
    if (copies.empty()) {
        return std::identity();
    }
    const bool match_constant = !intercept && std::ranges::any_of(copies, &Conversion::shifts);
    const WideRows A = expanded_powers(copies, degree);
    return
        [A, inverse = pseudoinverse(A, match_constant ? 0 : 1), intercept](const Coefficients& c) {
            std::vector<Wide> w(A.size());
            for (std::size_t k = 0; k < c.size(); ++k) {
                subtract_multiple(w, -(Wide(c[k].hi) + c[k].lo), inverse[k]);
            }
            Wide constant = Wide(c[0].hi) + c[0].lo;
            Coefficients shared(1);
            for (std::size_t r = 0; r < A.size(); ++r) {
                constant -= w[r] * A[r][0];
                shared.push_back(narrowed(w[r]));
            }
            shared[0] = intercept ? narrowed(constant) : DoubleDouble();
            return shared;
        };
}

} // namespace melon
