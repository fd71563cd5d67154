#include <melon/design/scaling.hpp>

namespace melon {

arma::mat Scaling::to_table(arma::mat V) const {
    const arma::uword d = scale.n_elem;
    V.head_rows(d) = arma::diagmat(scale) * V.head_rows(d);
    if (V.n_rows > d) {
        V.row(d) -= centre.t() * V.head_rows(d);
    }
    return V;
}

arma::mat Scaling::from_table(arma::mat B) const {
    const arma::uword d = scale.n_elem;
    if (B.n_rows > d) {
        B.row(d) += centre.t() * B.head_rows(d);
    }
    B.head_rows(d) = B.head_rows(d).eval().each_col() / scale;
    return B;
}

arma::vec Scaling::gradient_to_table(arma::vec g) const {
    const arma::uword d = scale.n_elem;
    g.head(d) /= scale;
    if (g.n_elem > d) {
        g.head(d) += centre * g(d);
    }
    return g;
}

} // namespace melon
