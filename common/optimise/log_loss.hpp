#pragma once

#include <melon/design/design.hpp>
#include <melon/optimise/newton.hpp>

#include <armadillo>

#include <memory>

namespace melon {

/// What a step does to the rows that still matter: those whose wrong classes have not underflowed.
struct StepEffect {
    double movement = 0;       ///< the largest change in a score
    arma::vec gross_gradient;  ///< at least the gradient with every row's term made positive
    arma::vec squared_lengths; ///< of the column that each coefficient multiplies

    StepEffect& operator+=(const StepEffect& other);
};

/// Σ -ln p(a row's own class) for linear scores, with or without a ridge. A model gives its formulas;
/// the functions below minimise them, and prove that there was a minimiser to find.
class LogLoss {
public:
    virtual ~LogLoss() = default;

    /// The columns that the coefficients multiply, with the weights of the rows.
    virtual const Design& Z() const = 0;
    virtual arma::uword classes() const = 0;
    virtual arma::uvec rows_of(arma::uword label) const = 0;
    virtual bool has_ridge() const = 0;

    virtual Expansion expand(const arma::vec& point, bool with_hessian) const = 0;
    /// These two are as in IterationPlan.
    virtual double hessian_cost() const = 0;
    virtual Preconditioner preconditioner() const { return {}; }
    virtual StepEffect effect(const arma::vec& point, const arma::vec& step) const = 0;
    /// The same loss on some of the rows, with new weights.
    virtual std::unique_ptr<LogLoss> on_rows(const arma::uvec& rows,
                                             const arma::vec& weights) const = 0;

    /// A value below this shows that every row is classified rightly. With a ridge, none does.
    double separating_value() const;
};

/// The loss fills in what it knows of the plan. A start that is worse than zero is not used.
Minimum minimise(const LogLoss& loss, arma::vec start, IterationPlan plan);
/// Likewise, but a large table takes its start and its first Hessian from a sample of its rows.
Minimum minimise_from_sample(const LogLoss& loss, arma::vec start, IterationPlan plan);

/// A sample has one row in so many.
inline constexpr arma::uword thinning = 12;
/// Whether a sample would have rows enough to tell something about each coefficient.
bool worth_sampling(const Design& X, arma::uword classes = 2);
/// At most `count` of the rows, in short runs from all over.
arma::uvec evenly_spread(const arma::uvec& rows, arma::uword count);
/// As many rows of each class, as far as it has them, weighted to stand for the whole class.
std::unique_ptr<LogLoss> sample_of(const LogLoss& loss);

/// What Newton's next step δ tells about the point that it starts from.
struct Evidence {
    bool overlap = false; ///< proved: there is a finite minimiser
    /// The largest change that δ makes to the score of a row that still matters.
    double movement = arma::datum::inf;
    /// ‖H⁻¹‖ or a little more, for H scaled to a unit diagonal.
    double condition = arma::datum::inf;
    Inverse inverse = {}; ///< of H
};

/// It proves nothing unless `minimum` holds Newton's exact step, from the Hessian at that very point.
Evidence examine(const LogLoss& loss, const Minimum& minimum);

} // namespace melon
