#include <melon/base/input_error.hpp>
#include <melon/linalg/many_digits/many_digits.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace melon::many_digits {

Vector Precision::zeros(std::size_t count) const {
    Vector x(count, Real(0, bits));
    return x;
}

Real widened(DoubleDouble x, mp_bitcnt_t bits) {
    if (!std::isfinite(x.hi + x.lo)) {
        throw InputError(
            "A number is too large for doubles. Lower the degree, or change the units");
    }
    return Real(x.hi, bits) + x.lo;
}

Rows widened(const PreciseMatrix& A, mp_bitcnt_t bits) {
    Rows rows(A.hi.n_rows);
    for (arma::uword i = 0; i < A.hi.n_rows; ++i) {
        for (arma::uword j = 0; j < A.hi.n_cols; ++j) {
            rows[i].push_back(widened({A.hi(i, j), A.lo(i, j)}, bits));
        }
    }
    return rows;
}

DoubleDouble narrowed(const Real& x) {
    const double hi = x.get_d();
    return std::isfinite(hi) ? exact_sum(hi, Real(x - hi).get_d()) : DoubleDouble{hi};
}

PreciseVector narrowed(const Vector& x) {
    PreciseVector v(arma::vec(x.size()));
    for (arma::uword j = 0; j < x.size(); ++j) {
        v.set(j, narrowed(x[j]));
    }
    return v;
}

Vector column(const Rows& A, std::size_t j) {
    Vector entries;
    entries.reserve(A.size());
    for (const Vector& row : A) {
        entries.push_back(row[j]);
    }
    return entries;
}

Real dot(const Vector& x, const Vector& y) {
    Real sum(0, x.front().get_prec());
    Real term = sum;
    for (std::size_t j = 0; j < x.size(); ++j) {
        term = x[j] * y[j];
        sum += term;
    }
    return sum;
}

Real norm(const Vector& x) {
    return sqrt(dot(x, x));
}

Vector normalised(Vector x) {
    if (const Real length = norm(x); length != 0) {
        std::ranges::for_each(x, [&](Real& entry) { entry /= length; });
    }
    return x;
}

void add_multiple(Vector& y, const Real& a, const Vector& x) {
    if (sgn(a) == 0) {
        return;
    }
    Real term = a;
    for (std::size_t j = 0; j < x.size(); ++j) {
        if (sgn(x[j]) != 0) {
            term = a * x[j];
            y[j] += term;
        }
    }
}

Rows less(Rows X, const Vector& origin) {
    for (Vector& x : X) {
        add_multiple(x, Real(-1, origin[0].get_prec()), origin);
    }
    return X;
}

Rows solve(Rows A, Rows B) {
    const std::size_t n = A.size();
    for (std::size_t k = 0; k < n; ++k) {
        std::size_t pivot = k;
        for (std::size_t i = k + 1; i < n; ++i) {
            pivot = abs(A[i][k]) > abs(A[pivot][k]) ? i : pivot;
        }
        std::swap(A[k], A[pivot]);
        std::swap(B[k], B[pivot]);
        if (A[k][k] == 0) {
            throw std::domain_error("many_digits::solve: the matrix is singular");
        }
        for (std::size_t i = k + 1; i < n; ++i) {
            const Real multiple = -A[i][k] / A[k][k];
            add_multiple(A[i], multiple, A[k]);
            add_multiple(B[i], multiple, B[k]);
            A[i][k] = 0;
        }
    }
    for (std::size_t k = n; k-- > 0;) {
        for (std::size_t i = k + 1; i < n; ++i) {
            add_multiple(B[k], -A[k][i], B[i]);
        }
        std::ranges::for_each(B[k], [&](Real& entry) { entry /= A[k][k]; });
    }
    return B;
}

Vector Orthonormal::remainder(Vector x) const {
    for (const Vector& q : Q) {
        add_multiple(x, -dot(x, q), q);
    }
    return x;
}

Orthonormal orthonormalised(Rows A, const Precision& precision) {
    Orthonormal found{Rows(A.size()), {}};
    Vector squares;
    for (const Vector& row : A) {
        squares.push_back(dot(row, row));
    }
    while (found.Q.size() < A.size()) {
        const auto longest =
            static_cast<std::size_t>(std::ranges::max_element(squares) - squares.begin());
        if (squares[longest] <= precision.negligible * precision.negligible) {
            break;
        }
        const Vector& q = found.Q.emplace_back(normalised(A[longest]));
        for (std::size_t i = 0; i < A.size(); ++i) {
            const Real& along =
                found.L[i].emplace_back(squares[i] == 0 ? squares[i] : dot(A[i], q));
            if (along != 0) {
                add_multiple(A[i], -along, q);
                squares[i] = dot(A[i], A[i]);
            }
        }
        squares[longest] = 0;
    }
    return found;
}

} // namespace melon::many_digits
