#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/multiclass/codes.hpp>

#include <fmt/format.h>

#include <cmath>

namespace melon::multiclass {

void require_length(double columns, const std::string& remedy) {
    if (columns > static_cast<double>(limits::code_columns)) {
        throw InputError(fmt::format("the code would have {:.6g} columns, past the limit of 10,000 "
                                     "code columns. {}",
                                     columns, remedy));
    }
}

/// # 3.5 Multiclass learning (多分类学习)
///
/// Logistic regression answers a question with two answers: cat, or not a cat? Most tables ask
/// about $N$ classes $C_1, \dots, C_N$. There are two ways forward. One is to **decompose**
/// (拆解法): cut the task into two-class problems, train a classifier on each, and combine what they
/// say. That works with any two-class learner, and is the book's subject. The other is to widen the
/// model itself, as [section 3.4](3.4.md) did for LDA and as softmax, at the end of this page, does
/// for logistic regression.
///
/// The book describes three ways to decompose, with no numbered equations. We shall see that the three
/// are one method with three different tables in it, so that one trainer and one decoder serve all.
///
/// ## The code matrix (编码矩阵)
///
/// To state a two-class problem is to say of each class whether its samples are positive ($+1$), negative
/// ($-1$) or left out ($0$). That is a column of $N$ entries. $L$ problems make an $N \times L$ **code
/// matrix** $\mathbf M$. Its entry $M_{kj}$ belongs to class $C_k$ and problem $j$. The matrix is read in two directions:
///
/// - Column $j$ is a training set, and gives a classifier with a score $f_j(\boldsymbol x)$: positive if
///   $\boldsymbol x$ seems to be on the $+1$ side, and further from 0 when the classifier is more sure.
/// - Row $k$, written $\mathbf M_k$, is the **code word** (编码) of class $C_k$: the answers that a sample of
///   $C_k$ should get.
///
/// A zero takes one class out of one problem. The column stays, and is trained on the other classes.
///
/// ### One against one (一对一, OvO)
///
/// Give every pair of classes its own classifier, and leave the others out. The first of the pair can be
/// chosen in $N$ ways and the second in $N - 1$, which counts each pair twice:
///
/// $$L = \frac{N\,(N - 1)}{2}.$$
///
/// Each classifier votes for one of its two classes, and the class with most votes wins.
Code one_vs_one(arma::uword N) {
    const arma::uword L = N * (N - 1) / 2;
    require_length(static_cast<double>(L), "Use `strategy` ovr, ecoc or softmax");
    Code M(N, L);
    arma::uword j = 0;
    for (arma::uword k = 0; k < N; ++k) {
        for (arma::uword l = k + 1; l < N; ++l, ++j) {
            M(k, j) = +1;
            M(l, j) = -1;
        }
    }
    return M;
}

/// ### One against the rest (一对其余, OvR)
///
/// Give every class a classifier that separates it from all the others together. So $L = N$, with $+1$
/// on the diagonal and $-1$ elsewhere:
///
/// $$\mathbf M = 2 \mathbf I - \boldsymbol 1 \boldsymbol 1^\top.$$
///
/// Here $\boldsymbol 1$ is a column of ones, so the [outer product](primer.md#products)
/// $\boldsymbol 1 \boldsymbol 1^\top$ is a matrix of ones. For $N = 3$,
///
/// $$\mathbf M = \begin{pmatrix} 1 & -1 & -1 \\ -1 & 1 & -1 \\ -1 & -1 & 1 \end{pmatrix}.$$
///
/// If exactly one classifier says yes, its class wins. If several do, or none, the most confident
/// one decides.
Code one_vs_rest(arma::uword N) {
    return 2 * arma::eye(N, N) - arma::ones(N, N);
}

/// Here are both on four classes, with classifiers trained so that one new sample gets exactly the
/// answers of the book's figure 3.4. The distances and summed scores in the tables are how we shall
/// count the votes; [decoding](3.5.md#decoding) explains them.
///
/// @output ovo-ovr
///
/// @figure ovo-ovr
///
/// ### Many against many (多对多, MvM)
///
/// In general several classes stand on each side. Choosing the columns so that the code words lie
/// far apart gives an **error-correcting output code** (纠错输出码, ECOC), due to Dietterich and
/// Bakiri (1995). A code is **binary** (二元码) if it has no zeros, and **ternary** (三元码) if it has.
///
/// How many columns are there to choose from? A column and its negative pose the same problem with
/// the names of the sides swapped, so they count once. Without zeros, fix $C_1$ at $+1$. Each of the other
/// $N - 1$ classes has two choices, which makes $2^{N-1}$ columns. We remove the one that has no $-1$.
///
/// With zeros, each class has three choices, which makes $3^N$ columns. We remove the $2^N$ that have no $+1$, and the
/// $2^N$ that have no $-1$. That removes the column of zeros twice, so we add 1. Then we divide by 2, because a column
/// and its negative count once:
///
/// $$\begin{aligned} L_{\mathrm{binary}} &= 2^{N-1} - 1,
/// \\ L_{\mathrm{ternary}} &= \frac{3^N - 2 \cdot 2^N + 1}{2}. \end{aligned}$$
double split_count(arma::uword N, bool with_zeros) {
    const auto n = static_cast<double>(N);
    return with_zeros ? (std::pow(3, n) - 2 * std::pow(2, n) + 1) / 2 : std::pow(2, n - 1) - 1;
}

/// The **exhaustive code** (穷举码) takes all the binary splits. To list them, write $0, 1, \dots, L - 1$ as
/// binary numbers (二进制数). The digits give the signs of $C_2, \dots, C_N$, with $-$ for 0 and $+$ for 1. For three
/// classes, 00, 01 and 10 give the columns $(+; -; -)$, $(+; -; +)$ and $(+; +; -)$. We stop before 11, which has no $-$.
Code exhaustive_code(arma::uword N) {
    const double L = split_count(N, false);
    require_length(L, "Use `code` dense or `code` sparse");
    Code M(N, static_cast<arma::uword>(L), arma::fill::ones);
    for (arma::uword j = 0; j < M.n_cols; ++j) {
        for (arma::uword k = 1; k < N; ++k) {
            M(k, j) = (j >> (N - 1 - k)) % 2 == 1 ? +1 : -1;
        }
    }
    return M;
}

/// ## What each strategy costs (开销)
///
/// Storing the model and classifying a sample take $L$ weight vectors and $L$ inner products. So if $N > 3$,
/// both are cheaper for OvR, with $L = N$, than for OvO, with $L = N(N-1)/2$. Training is different, since a classifier sees
/// only the classes that take part. For those $\lvert M_{kj} \rvert$ is 1, and for the others it is 0.
/// If $C_k$ has $m_k$ of the $m$ samples, the number of rows that column $j$ learns from is
///
/// $$n_j = \sum_k \lvert M_{kj} \rvert\,m_k.$$
Cost cost(const Code& M, const arma::uvec& class_sizes) {
    const arma::vec rows = arma::abs(M).t() * arma::conv_to<arma::vec>::from(class_sizes);
    return {.classifiers = M.n_cols, .most_rows = rows.max(), .total_rows = arma::accu(rows)};
}

/// Add that up over the columns. A binary code shows every sample to every classifier: $Lm$ rows, so $Nm$ for
/// OvR. In OvO a sample meets only the $N - 1$ classifiers of its own class: $(N-1)m$ rows. So OvO has more
/// classifiers, but reads *fewer* rows.
///
/// Our learners take time in proportion to the rows, and the two strategies cost about the same. A
/// learner that takes $m^2$ steps for $m$ rows would be much faster with OvO. With classes of equal size a pair has
/// $2m/N$ rows, so OvO costs $\frac{N(N-1)}{2} \cdot \frac{4m^2}{N^2} = \frac{N-1}{N} \cdot 2m^2$. That is less than $2m^2$
/// for every $N$, while OvR costs $Nm^2$. The dense and sparse codes below are
/// [drawn at random](3.5.md#random-codes).
///
/// @output costs
///
/// @figure cost

} // namespace melon::multiclass
