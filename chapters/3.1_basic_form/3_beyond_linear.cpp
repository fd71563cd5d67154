#include <melon/basic_form/beyond_linear.hpp>
#include <melon/basic_form/linear_model.hpp>

namespace melon::basic_form {

/// ## Non-linear models from linear ones (从线性到非线性)
///
/// Independent shares are also the model's limit: it cannot say that one attribute's effect
/// *depends* on another. The smallest example is exclusive or (异或). Two attributes are each 0 or 1,
/// which makes four samples, and the answer is 1 when the two differ.
arma::mat corners() {
    return {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
}

/// Drawn as points $(x_1, x_2)$, the four samples are the corners of a square. Write $f(x_1, x_2)$ for a linear
/// model's value at a corner, and add the values at opposite corners:
///
/// @steps $f(0, 0) + f(1, 1) = b + (w_1 + w_2 + b)$   by (3.1)
/// $f(0, 1) + f(1, 0) = (w_2 + b) + (w_1 + b)$        likewise
///
/// The sums are equal, so their difference, which we may call the twist, is zero for every
/// $\boldsymbol w$ and $b$.
double twist(const arma::vec& at_corners) {
    return (at_corners(0) + at_corners(3)) - (at_corners(1) + at_corners(2));
}

/// Exclusive or has the twist $(0 + 0) - (1 + 1) = -2$, so no linear model gives it. There are two
/// ways out, and both keep (3.2).
///
/// ### Mapping the features (高维映射)
///
/// We need not give (3.2) the attributes as measured. First compute new inputs from them, called **features**
/// (特征), here their product:
///
/// $$\boldsymbol\phi(\boldsymbol x) = (x_1;\; x_2;\; x_1 x_2).$$
arma::vec phi(const arma::vec& x) {
    return {x(0), x(1), x(0) * x(1)};
}

/// The sum $x_1 + x_2$ is right at three corners and too large by 2 at $(1, 1)$. That is the one
/// corner where the product is not zero, so a weight of $-2$ on the product mends it:
///
/// $$\begin{aligned} f(\boldsymbol x) &= (1, 1, -2)\,\boldsymbol\phi(\boldsymbol x) \\ &= x_1 + x_2 - 2 x_1 x_2. \end{aligned}$$
double xor_by_mapping(const arma::vec& x) {
    return f(phi(x), {1, 1, -2}, 0);
}

/// This is curved in $\boldsymbol x$ but still linear in $\boldsymbol w$, so every method of this
/// chapter can learn it. Polynomial regression and the kernel methods of the book's chapter 6 work
/// this way; [exercise 3.6](exercises.md#exercise-3.6) tries one. From now on, any input of a model may be called a
/// feature, even an attribute as it was measured.
///
/// ### Stacking layers (层级结构)
///
/// Or let linear models compute the new features, $\boldsymbol h = \mathbf W \boldsymbol x + \boldsymbol c$
/// with one model in each row of $\mathbf W$, and give those to a second model with the weights
/// $\boldsymbol v$. That alone gains nothing:
///
/// @steps $\boldsymbol v^\top (\mathbf W \boldsymbol x + \boldsymbol c) + b$
/// $= \boldsymbol v^\top \mathbf W \boldsymbol x + \boldsymbol v^\top \boldsymbol c + b$
///     multiply out
/// $= (\mathbf W^\top \boldsymbol v)^\top \boldsymbol x + (\boldsymbol v^\top \boldsymbol c + b)$
///     [transposing](primer.md#transposes) reverses a product
///
/// This is (3.2) again, with other weights. Something has to bend between the layers, and replacing negative
/// values by zero is enough:
///
/// $$\begin{aligned} h_1 &= \max(0,\; x_1 + x_2), \\ h_2 &= \max(0,\; x_1 + x_2 - 1). \end{aligned}$$
arma::vec hidden_layer(const arma::vec& x) {
    const arma::vec z{f(x, {1, 1}, 0), f(x, {1, 1}, -1)};
    return arma::clamp(z, 0, arma::datum::inf);
}

/// At the corners $h_1$ is the sum, and $h_2$ is 1 at $(1, 1)$ and 0 at the others, just as the
/// product was. So the same repair works:
///
/// $$f(\boldsymbol x) = h_1 - 2 h_2.$$
double xor_by_layers(const arma::vec& x) {
    return f(hidden_layer(x), {1, -2}, 0);
}

/// This is a neural network, the subject of the book's chapter 5. It is not linear in the first
/// layer's weights, which makes it harder to learn. In return, it learns its features too.
///
/// @output beyond-straight-line
///
/// @figure exclusive-or
///
} // namespace melon::basic_form
