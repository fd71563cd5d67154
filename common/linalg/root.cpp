#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/linalg/gram.hpp>
#include <melon/linalg/root.hpp>
#include <melon/linalg/triangle.hpp>

namespace melon {

/// An indicator I that is centred on c and scaled by s has x² = s (1 − 2c) x + s² c (1 − c). So the
/// diagonal's part is one more product for each group's centre.
arma::vec Inverse::leverages(const Design& design) const {
    const arma::vec s = design.scale();
    const arma::mat c = design.centres().is_empty() ? arma::mat(s.n_elem, 1) : design.centres().t();
    const arma::mat slopes = arma::any(own) ? arma::diagmat(own % s) * (1 - 2 * c) : arma::mat();
    const arma::vec constants = (c % (1 - c)).t() * (own % s % s);
    arma::vec h(design.n_rows());
    for_each_product(design, arma::join_rows(shared, slopes), [&](const Block& block) {
        h(block.rows) = arma::sum(arma::square(block.X.head_cols(shared.n_cols)), 1);
        for (arma::uword i = 0; i < block.X.n_rows && !slopes.is_empty(); ++i) {
            const arma::uword group = design.group_of(block.rows.a + i);
            h(block.rows.a + i) += block.X(i, shared.n_cols + group) + constants(group);
        }
    });
    return h;
}

Root::Root(arma::mat R) : outer_(counting_from(0, R.n_rows)), C_(R.n_rows, 0), R_(std::move(R)) {}

Root Root::eliminating(Bordered& G) {
    Root root;
    root.inner_ = G.inner;
    root.outer_ = G.outer;
    root.s_ = arma::sqrt(G.diagonal);
    root.V_ = G.low_rank.each_col() / root.s_;
    if (root.V_.is_empty()) {
        root.V_.set_size(G.inner.n_elem, 0);
    } else {
        arma::mat axes;
        arma::eig_sym(root.c_, axes, arma::mat(root.V_.t() * root.V_));
        root.V_ *= axes;
        root.c_ = arma::sqrt(1 - root.c_);
    }
    const arma::mat AC = root.stretched(arma::diagmat(1 / root.s_) * G.border.t());
    root.C_ = (arma::diagmat(1 / root.s_) * root.stretched(AC)).t();
    if (!AC.is_empty()) {
        arma::mat explained(arma::size(G.corner));
        add_gram(explained, AC);
        G.corner -= explained;
    }
    return root;
}

Root Root::with_triangle(arma::mat R, const arma::uvec& kept) const {
    Root root = *this;
    root.inner_ = counting_from(0, inner_.n_elem);
    root.outer_ = counting_from(inner_.n_elem, kept.n_elem);
    root.C_ = C_.rows(kept);
    root.R_ = std::move(R);
    return root;
}

// Along a column of V, the symmetric root M of I − VVᵀ multiplies by c. Elsewhere it changes nothing.
arma::mat Root::shrunk(const arma::mat& x) const {
    return V_.is_empty() ? x : x - V_ * (arma::diagmat(1 / (1 + c_)) * arma::mat(V_.t() * x));
}

arma::mat Root::stretched(const arma::mat& x) const {
    return V_.is_empty() ? x
                         : x + V_ * (arma::diagmat(1 / (c_ % (1 + c_))) * arma::mat(V_.t() * x));
}

arma::mat Root::joined(const arma::mat& of_inner, const arma::mat& of_outer) const {
    arma::mat all(size(), of_outer.n_cols, arma::fill::none);
    all.rows(inner_) = of_inner;
    all.rows(outer_) = of_outer;
    return all;
}

arma::mat Root::solve_inner(const arma::mat& g) const {
    return arma::diagmat(1 / s_) * stretched(stretched(arma::diagmat(1 / s_) * g));
}

Root Root::scaled(const arma::vec& factors) const {
    const arma::vec a = factors(inner_);
    const arma::vec b = factors(outer_);
    Root root = *this;
    root.s_ %= a;
    root.C_.each_row() /= a.t();
    root.C_.each_col() %= b;
    root.R_.each_row() %= b.t();
    return root;
}

arma::mat Root::triangle() const {
    if (inner_.is_empty() && outer_.is_sorted()) {
        return R_;
    }
    return qr_triangle(times(arma::eye(size(), size())));
}

arma::mat Root::times(const arma::mat& x) const {
    const arma::mat rest = x.rows(outer_);
    return joined(shrunk(arma::diagmat(s_) * arma::mat(x.rows(inner_) + C_.t() * rest)), R_ * rest);
}

arma::mat Root::back(const arma::mat& z) const {
    const arma::mat rest = back_substitute(R_, z.rows(outer_));
    return joined(arma::diagmat(1 / s_) * stretched(z.rows(inner_)) - C_.t() * rest, rest);
}

arma::mat Root::forward(const arma::mat& g) const {
    const arma::mat own = g.rows(inner_);
    return joined(stretched(arma::diagmat(1 / s_) * own),
                  forward_substitute(R_, g.rows(outer_) - C_ * own));
}

/// These are the columns of F⁻¹, except that (I − VVᵀ)⁻¹ is written as I + V diag(c)⁻² Vᵀ.
Inverse Root::inverse() const {
    const arma::mat rest = invert_triangle(R_);
    const arma::mat of_centring = arma::diagmat(1 / s_) * arma::mat(V_.each_row() / c_.t());
    return {joined(1 / arma::square(s_), arma::vec(outer_.n_elem)),
            joined(arma::join_rows(-C_.t() * rest, of_centring),
                   arma::resize(rest, rest.n_rows, rest.n_cols + c_.n_elem))};
}

double Root::norm() const {
    return largest_singular_value(size(), [&](const arma::vec& v) -> arma::vec {
        const arma::vec z = times(v);
        const arma::vec own = s_ % shrunk(z(inner_));
        return joined(own, C_ * own + R_.t() * z(outer_));
    });
}

double Root::inverse_norm() const {
    return largest_singular_value(size(), [&](const arma::vec& v) { return arma::vec(solve(v)); });
}

} // namespace melon
