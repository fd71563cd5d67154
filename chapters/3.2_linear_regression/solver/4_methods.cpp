#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linalg/triangle.hpp>
#include <melon/linear_regression/decompositions.hpp>
#include <melon/linear_regression/gradient_descent.hpp>
#include <melon/linear_regression/normal_equations.hpp>
#include <melon/linear_regression/solver/methods.hpp>

#include <algorithm>
#include <cmath>

namespace melon::linear_regression {
namespace {

/// ## Any method on any table (各种解法的比较)
///
/// `--method` puts any of this page's five solvers to work on your table: `normal` is (3.11) as printed,
/// `qr` and `svd` are the two decompositions, `gd` is gradient descent, and `auto` is the default. The
/// first four need not know about a ridge: $\lambda w_j^2$ is the squared residual of a made-up sample
/// that has $\sqrt\lambda$ in column $j$, zeros elsewhere, and the target 0.
///
/// @fold Preparing a table for the simpler solvers
struct Problem {
    arma::mat X;
    arma::vec y;
};

Problem with_ridge_rows(Problem problem, const arma::vec& scale, double lambda) {
    if (lambda > 0) {
        arma::mat rows(scale.n_elem, problem.X.n_cols);
        limits::require_memory(4 * static_cast<double>(problem.X.n_elem + rows.n_elem),
                               "this method");
        rows.diag() = std::sqrt(lambda) * scale;
        problem.X = arma::join_cols(problem.X, rows);
        problem.y.resize(problem.X.n_rows);
    }
    return problem;
}

Design columns_of_X(const Design& design, const FitOptions& options) {
    return options.intercept ? design.with_constant() : design;
}

void require_room_for(const Design& design) {
    limits::require_memory(4 * static_cast<double>(design.n_rows() * design.n_features()),
                           "this method");
}

/// An iteration need not visit every row at every step. If $(\mathbf X\ \ \boldsymbol y) = \mathbf
/// Q\mathbf R$, then $\|\boldsymbol y - \mathbf X\hat{\boldsymbol w}\| = \|\mathbf R\,(\hat{\boldsymbol w};
/// -1)\|$, because $\mathbf Q$ keeps lengths. So the few rows of $\mathbf R$ have the same $E$ as the table.
Problem compressed(const Design& design, const arma::vec& y, const FitOptions& options) {
    const Design all = columns_of_X(design, options).with_column(y, "y");
    const bool tall = all.n_rows() > all.n_features();
    if (!tall) {
        require_room_for(all);
    }
    const arma::mat R = tall ? qr_triangle(all) : root_weighted(all);
    return with_ridge_rows({R.head_cols(R.n_cols - 1), R.tail_cols(1)}, design.scale(),
                           options.ridge);
}

/// Gradient descent works on standardised columns, and reports in the table's units.
struct Coordinates {
    arma::vec centre;
    arma::vec scale;
    bool intercept;

    arma::vec from_table(arma::vec w_hat) const {
        const arma::uword d = scale.n_elem;
        if (intercept) {
            w_hat(d) += arma::dot(centre, w_hat.head(d));
        }
        w_hat.head(d) /= scale;
        return w_hat;
    }

    Iterate to_table(Iterate at) const {
        const arma::uword d = scale.n_elem;
        at.point.head(d) %= scale;
        at.gradient.head(d) /= scale;
        if (intercept) {
            at.point(d) -= arma::dot(centre, at.point.head(d));
            at.gradient.head(d) += centre * at.gradient(d);
        }
        return at;
    }
};

Coordinates standardised(const Design& design, const FitOptions& options) {
    const auto [mean, sd] = spread(design);
    const arma::vec centre = options.intercept ? mean : arma::vec(mean.n_elem);
    arma::vec size = arma::sqrt(arma::square(sd) + arma::square(mean - centre) +
                                options.ridge / design.total_weight());
    return {centre, 1 / size.replace(0, 1), options.intercept};
}

Attempt by_descent(const Design& design, const arma::vec& y, const FitOptions& options,
                   DescentOptions descent) {
    const arma::uword d = design.n_features();
    const Coordinates coordinates =
        descent.learning_rate ? Coordinates{arma::zeros(d), arma::ones(d), options.intercept}
                              : standardised(design, options);
    const Problem problem =
        compressed(design.centred(coordinates.centre).scaled(coordinates.scale), y, options);
    if (descent.start) {
        descent.start = coordinates.from_table(*descent.start);
    }
    if (descent.on_step) {
        descent.on_step = [&, announce = descent.on_step](const Iterate& at) {
            announce(coordinates.to_table(at));
        };
    }
    Descent result = gradient_descent(problem.X, problem.y, descent);
    result.last = coordinates.to_table(result.last);
    return {result.last.point, result};
}

/// (3.11) needs only $\mathbf X^\top\mathbf X$ and $\mathbf X^\top\boldsymbol y$, which one pass gives.
/// QR and the SVD start from the few rows of $\mathbf R$, which costs them no accuracy. The SVD takes a small
/// singular value for zero, so its columns are first given the same length.
arma::vec directly(Method method, const Design& design, const arma::vec& y,
                   const FitOptions& options) {
    if (method == Method::normal) {
        arma::mat sums = gram(columns_of_X(design, options).with_column(y, "y"));
        const arma::uword n = sums.n_rows - 1;
        sums.diag() += arma::resize(options.ridge * arma::square(design.scale()), n + 1, 1);
        return inverse(sums.submat(0, 0, arma::size(n, n))) * sums.col(n).head(n);
    }
    const auto [X, target] = compressed(design, y, options);
    if (method == Method::qr) {
        return solve_by_qr(X, target);
    }
    const arma::rowvec length = arma::sqrt(arma::sum(arma::square(X), 0));
    return solve_by_svd(X.each_row() / length, target) / length.t();
}

/// If columns depend on each other, a method solves for an independent set of them. Then the answer
/// slides to the least $\|\boldsymbol w\|$, and $b$ moves so that no prediction changes.
arma::vec shortened(arma::vec w_hat, const CentredSystem& system, bool intercept) {
    const arma::uword d = system.centre().n_elem;
    const arma::vec w = system.factor().least_norm(w_hat.head(d));
    if (intercept) {
        w_hat(d) += arma::dot(system.centre(), w_hat.head(d) - w);
    }
    w_hat.head(d) = w;
    return w_hat;
}
/// @unfold

} // namespace

/// @fold Choosing the method
Attempt attempt(Method method, const Design& design, const arma::vec& y, const FitOptions& options,
                DescentOptions descent) {
    return attempt(method, CentredSystem(design, y, options.intercept, options.ridge), design, y,
                   options, std::move(descent));
}

Attempt attempt(Method method, const CentredSystem& system, const Design& design,
                const arma::vec& y, const FitOptions& options, DescentOptions descent) {
    const SerialBlas serial_blas;
    if (method == Method::automatic) {
        return {w_hat_of(fit(system, design, y, options), options)};
    }
    if (options.ridge > 0) {
        return method == Method::gd ? by_descent(design, y, options, std::move(descent))
                                    : Attempt{directly(method, design, y, options)};
    }
    const arma::uword d = design.n_features();
    if (!system.basis().is_identity()) { // these methods see only the rounded features
        require_room_for(design);
        const Design X = Design(design.matrix()).weighted(design.row_weights());
        return attempt(method, CentredSystem(X, Basis(X), y, options.intercept, 0), X, y, options,
                       std::move(descent));
    }
    if (method == Method::gd) {
        Attempt result = by_descent(design, y, options, std::move(descent));
        if (result.descent && result.descent->stop == Stop::converged) {
            result.w_hat = shortened(result.w_hat, system, options.intercept);
        }
        return result;
    }
    if (method == Method::normal && !system.factor().dependent.is_empty()) {
        throw InputError(
            "The columns are linearly dependent once they are rounded to doubles, so XᵀX is "
            "singular and (3.11) has no answer. Use --method auto, which names them, or --ridge");
    }
    const arma::uvec& kept = system.factor().independent;
    const arma::uvec places = options.intercept ? arma::join_cols(kept, arma::uvec{d}) : kept;
    arma::vec w_hat(options.intercept ? d + 1 : d);
    if (!places.is_empty()) {
        w_hat(places) = directly(method, design.with_features(kept), y, options);
    }
    return {shortened(w_hat, system, options.intercept)};
}

Objective penalised_error(const Design& design, const arma::vec& y, const FitOptions& options) {
    Problem problem = compressed(design, y, options);
    return squared_error(std::move(problem.X), std::move(problem.y));
}

arma::vec w_hat_of(const Fit& model, const FitOptions& options) {
    return options.intercept ? arma::join_cols(model.w, arma::vec{model.b}) : model.w;
}
/// @unfold

/// On the melons, which are well conditioned, all five agree.
///
/// @output five-solvers

} // namespace melon::linear_regression
