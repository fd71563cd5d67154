#include <melon/linear_regression/attributes.hpp>

namespace melon::linear_regression {

/// # 3.2 Linear regression (线性回归)
///
/// In [section 3.1](3.1.md) the weights were given. Here we learn them. We have a data set (数据集)
/// $D = \{(\boldsymbol x_1, y_1), \dots, (\boldsymbol x_m, y_m)\}$ of $m$ samples, each with $d$ attributes
/// and a **target** $y_i$, the number to be predicted, and we want the linear model that comes nearest to the
/// targets. This page derives the book's answer and turns each formula into code, just as the book prints it.
/// It ends by asking how far that answer can be trusted, and how a computer's rounding changes it.
///
/// ## Attributes as numbers (属性的数值化)
///
/// A model can multiply only numbers, and many attributes are words. If the words have an order (序),
/// as low, middle and high do, we number them $k = 0, 1, 2, \dots$ and divide by the last number, which
/// spreads them evenly from 0 to 1. That is an assumption: it makes the step from low to middle worth as
/// much as the step from middle to high.
double ordered_code(arma::uword k, arma::uword count) {
    return static_cast<double>(k) / static_cast<double>(count - 1);
}

/// Watermelon, pumpkin and cucumber have no order. Coding them as 0, 0.5 and 1 would force a pumpkin's
/// prediction to lie halfway between the other two. So each value, or *level*, gets an indicator: an
/// attribute that is 1 for that level and 0 for the others, with a weight of its own. This is **one-hot
/// encoding** (独热编码).
arma::vec one_hot(arma::uword k, arma::uword count) {
    arma::vec indicators(count);
    indicators(k) = 1;
    return indicators;
}

/// The indicators always add up to 1, because exactly one of them is 1. So if we add 5 to all their weights and
/// subtract 5 from $b$, no prediction changes. To leave only one answer, melon's table reader drops the first
/// indicator. The other weights then say how each level differs from the first.
///
/// @output attributes-as-numbers

} // namespace melon::linear_regression
