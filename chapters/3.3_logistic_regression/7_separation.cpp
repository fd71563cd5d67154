#include <melon/logistic_regression/stable.hpp>

namespace melon::logistic_regression {

/// ### When there is no minimiser (完全分离与拟完全分离)
///
/// Suppose that some direction $\boldsymbol v$ has $\boldsymbol a_i^\top \boldsymbol v \ge 0$ for every row,
/// and $> 0$ for at least one: the plane $\boldsymbol v^\top \hat{\boldsymbol x} = 0$ has no row on its wrong
/// side. Then adding $\boldsymbol v$ to *any* $\boldsymbol\beta$ raises some margins and lowers none, so it
/// lowers the loss. No $\boldsymbol\beta$ is the best, and (3.28) has no solution. The classes are
/// **separated**: *completely* if one $\boldsymbol v$ makes all the inequalities strict, and
/// *quasi-completely* if some rows must lie on the plane. If there is no such $\boldsymbol v$, every
/// direction that changes a margin makes some margin fall without end, the loss grows whichever way we leave,
/// and a minimiser exists.
///
/// @output separated-classes
///
/// @figure separation
///
/// An optimiser does not notice. The gradient shrinks as the weights grow, so it reports success, but the size
/// of its weights shows only how long it ran. Nor do large weights prove separation: classes that barely
/// overlap have a true minimiser with huge ones.
///
/// The cure is a **ridge** (岭), as in [section 3.2](3.2.md): add
/// $\frac\lambda2 \lVert \boldsymbol w \rVert^2$ to the loss. That grows without end along any
/// $\boldsymbol v$ that changes $\boldsymbol w$, while (3.27) cannot fall below zero, so there is a minimiser
/// again, provided that both classes occur in the table.
///
/// [The solver's page](3.3-solver.md) tells how melon proves whether the classes are separated, and how it
/// copes with any table.

} // namespace melon::logistic_regression
