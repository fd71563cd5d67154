#include <melon/basic_form/linear_model.hpp>
#include <melon/design/blocks.hpp>

namespace melon::basic_form {

/// # 3.1 The basic form (基本形式)
///
/// How good is this melon? We cannot cut it open, but we can look at its colour, look at its stem
/// and knock on it. The simplest way to combine such evidence is to give each piece a number of
/// points and add the points up. Every model in this chapter starts from that sum.
///
/// ## A weighted sum (线性组合)
///
/// A sample (示例) is described by $d$ attributes (属性), and $x_j$ is its value of the $j$-th. We
/// write them as a column, $\boldsymbol x = (x_1; x_2; \dots; x_d)$: as in the book, semicolons
/// stack and commas lay side by side. A **linear model** (线性模型) multiplies each attribute by a
/// weight (权重) $w_j$, adds the products, and adds a bias (偏置) $b$:
///
/// $$f(\boldsymbol x) = w_1 x_1 + w_2 x_2 + \dots + w_d x_d + b. \tag{3.1}$$
double f_by_terms(const arma::vec& x, const arma::vec& w, double b) {
    double sum = 0;
    for (arma::uword j = 0; j < x.n_elem; ++j) {
        sum += w(j) * x(j);
    }
    return sum + b;
}

/// For example, with the attributes $(1; 0; 2)$, the weights $(3; 4; 5)$ and the bias 1,
///
/// $$f(\boldsymbol x) = 3 \cdot 1 + 4 \cdot 0 + 5 \cdot 2 + 1 = 14.$$
///
/// Stack the weights too, $\boldsymbol w = (w_1; w_2; \dots; w_d)$. The transpose $\boldsymbol w^\top$ is
/// then a row.
///
/// @steps $w_1 x_1 + w_2 x_2 + \dots + w_d x_d$
/// $= \sum_{j=1}^d w_j x_j$               the [sign for a sum](primer.md#sums)
/// $= \boldsymbol w^\top \boldsymbol x$   that is what [a row times a column](primer.md#products) means
///
/// So (3.1) shortens to
///
/// $$f(\boldsymbol x) = \boldsymbol w^\top \boldsymbol x + b. \tag{3.2}$$
double f(const arma::vec& x, const arma::vec& w, double b) {
    return arma::dot(w, x) + b;
}

/// The $d + 1$ numbers $\boldsymbol w$ and $b$ are the whole model, and to *learn* it is to choose
/// them. The later sections differ in what they ask of that choice. Here we take it as made.
///
/// A table has $m$ samples. Put sample $i$ in row $i$ of a matrix $\mathbf X$. Entry $i$ of
/// $\mathbf X \boldsymbol w$ is that row times $\boldsymbol w$, so one product gives all $m$
/// predictions. (A `Design` is melon's $\mathbf X$. Any Armadillo matrix serves as one.)
arma::vec predict(const Design& X, const arma::vec& w, double b) {
    return product(X, w) + b;
}

/// ## Reading a model (可解释性)
///
/// The book imagines that this model has been learned:
///
/// $$\begin{aligned} f_{\mathrm{good}}(\boldsymbol x) &= 0.2\,x_{\mathrm{colour}} + 0.5\,x_{\mathrm{stem}}
/// \\ &\quad + 0.3\,x_{\mathrm{sound}} + 1. \end{aligned}$$
///
/// Colour (色泽), stem (根蒂) and sound (敲声) are words, and the book does not say which numbers
/// they stand for. We rank each attribute's three values from least to most ripe and call them 0,
/// 0.5 and 1; [section 3.2](3.2.md) says when that is fair.
///
/// No term of (3.1) involves two attributes. So a prediction splits exactly into the bias and one **share**
/// $w_j x_j$ for each attribute, and raising $x_j$ by one raises $f$ by $w_j$ whatever the other attributes
/// are. That is why a linear model can explain each of its answers.
arma::mat shares(const Design& X, const arma::vec& w) {
    arma::mat terms = X.matrix();
    terms.each_row() %= w.t();
    return terms;
}

/// @output one-melon
///
/// @output all-seventeen-melons
///
/// @figure shares

} // namespace melon::basic_form
