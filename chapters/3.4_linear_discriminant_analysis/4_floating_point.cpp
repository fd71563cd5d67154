/// ## Optional: in floating point (选读：浮点运算) {#floating-point}
///
/// Typed as printed, the formulas above fail on real tables in three ways.
///
/// - $\mathbf S_b = \mathbf S_t - \mathbf S_w$, and the one-pass form
///   $\sum \boldsymbol x\boldsymbol x^\top - m\boldsymbol\mu\boldsymbol\mu^\top$ of a scatter matrix,
///   subtract nearly equal numbers and [lose their digits](primer.md#floating-point).
/// - $\mathbf S_w^{-1}$ need not exist. A repeated column, a constant one, or more than $m - N$ columns make
///   $\mathbf S_w$ singular. The book suggests a singular value decomposition, but dropping the small
///   singular values drops whichever columns are in small units, and it drops the directions without scatter,
///   which may be the best of all.
/// - A $d \times d$ eigenproblem finds $d$ vectors, of which at most $N - 1$ are wanted.
///
/// @output awkward-tables
///
/// melon's default mends all three. It sums about a point within each class, treats a direction without
/// scatter as the limit of a vanishing ridge, and decomposes a matrix of only $N$ columns.
/// [The solver's page](3.4-solver.md) tells how.
