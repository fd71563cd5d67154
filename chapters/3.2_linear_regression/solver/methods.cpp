#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/design/parallel.hpp>
#include <melon/design/row_weights.hpp>
#include <melon/design/scaling.hpp>
#include <melon/linalg/dependences.hpp>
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

struct Problem {
    arma::mat X;
    arma::vec y;
};

/// λw² is the squared residual of a made-up row that has √λ in one column, and the target 0.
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

/// If (X y) = QR, then ‖y - Xŵ‖ = ‖R (ŵ; -1)‖. So the few rows of R have the same E as the table.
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

/// Without an intercept the columns cannot be centred.
Scaling standardised(const Design& design, const FitOptions& options) {
    const auto [mean, sd] = spread(design);
    const arma::vec centre = options.intercept ? mean : arma::vec(mean.n_elem);
    arma::vec size = arma::sqrt(arma::square(sd) + arma::square(mean - centre) +
                                options.ridge / design.total_weight());
    return {centre, 1 / size.replace(0, 1)};
}

/// It works on standardised columns, unless its rate is given, and reports in the table's units.
Attempt by_descent(const Design& design, const arma::vec& y, const FitOptions& options,
                   DescentOptions descent) {
    const arma::uword d = design.n_features();
    const Scaling units = descent.learning_rate ? Scaling{arma::zeros(d), arma::ones(d)}
                                                : standardised(design, options);
    const auto in_table_units = [&](Iterate at) {
        at.point = units.to_table(at.point);
        at.gradient = units.gradient_to_table(at.gradient);
        return at;
    };
    if (descent.start) {
        descent.start = units.from_table(*descent.start);
    }
    if (descent.on_step) {
        descent.on_step = [&, announce = descent.on_step](const Iterate& at) {
            announce(in_table_units(at));
        };
    }
    const auto [X, target] = compressed(units.applied_to(design), y, options);
    Descent result = gradient_descent(X, target, descent);
    result.last = in_table_units(result.last);
    return {result.last.point, result};
}

/// The SVD takes a small singular value for zero, so its columns are first given the same length.
arma::vec directly(Method method, const Design& design, const arma::vec& y,
                   const FitOptions& options) {
    if (method == Method::normal) {
        arma::mat sums = gram(columns_of_X(design, options).with_column(y, "y"));
        const arma::uword n = sums.n_rows - 1;
        sums.diag() += arma::resize(options.ridge * arma::square(design.scale()), n + 1, 1);
        return normal_solution(sums.submat(0, 0, arma::size(n, n)), sums.col(n).head(n));
    }
    const auto [X, target] = compressed(design, y, options);
    if (method == Method::qr) {
        return solve_by_qr(X, target);
    }
    const arma::rowvec length = arma::sqrt(arma::sum(arma::square(X), 0));
    return solve_by_svd(X.each_row() / length, target) / length.t();
}

/// These methods see only the rounded features, and not the system's basis.
Dependences as_rounded(const CentredSystem& system, const Design& design, bool intercept) {
    if (system.basis()->is_identity()) {
        return {system.factor(), system.centre()};
    }
    require_room_for(design);
    const Design X = Design(design.matrix()).weighted(design.row_weights());
    if (intercept) {
        return find_dependences(X);
    }
    const arma::vec norms = arma::sqrt(arma::sum(arma::square(root_weighted(X)))).t();
    return {factor(X, {}, norms), arma::vec(norms.n_elem)};
}

} // namespace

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
    const Dependences found = as_rounded(system, design, options.intercept);
    const auto shortest = [&](const arma::vec& w_hat) -> arma::vec {
        return found.shortest(arma::resize(w_hat, d + 1, 1)).head_rows(w_hat.n_elem);
    };
    if (method == Method::gd) {
        Attempt result = by_descent(design, y, options, std::move(descent));
        if (result.descent && result.descent->stop == Stop::converged) {
            result.w_hat = shortest(result.w_hat);
        }
        return result;
    }
    if (method == Method::normal && !found.factor.dependent.is_empty()) {
        throw InputError(
            "The columns are linearly dependent once they are rounded to doubles, so XᵀX is "
            "singular and (3.11) has no answer. Use `default_solver`, which names them, or "
            "`ridge`");
    }
    const arma::uvec& kept = found.factor.independent;
    const arma::uvec places = options.intercept ? arma::join_cols(kept, arma::uvec{d}) : kept;
    arma::vec w_hat(options.intercept ? d + 1 : d);
    if (!places.is_empty()) {
        w_hat(places) = directly(method, design.with_features(kept), y, options);
    }
    return {shortest(w_hat)};
}

Objective penalised_error(const Design& design, const arma::vec& y, const FitOptions& options) {
    Problem problem = compressed(design, y, options);
    return squared_error(std::move(problem.X), std::move(problem.y));
}

arma::vec w_hat_of(const Fit& model, const FitOptions& options) {
    return options.intercept ? model.coefficients() : model.weights;
}

} // namespace melon::linear_regression
