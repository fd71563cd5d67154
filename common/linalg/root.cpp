#include <melon/design/blocks.hpp>
#include <melon/design/indices.hpp>
#include <melon/linalg/root.hpp>
#include <melon/linalg/triangle.hpp>

#include <utility>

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

Root::Root(arma::mat R) : C_(R.n_rows, 0), R_(std::move(R)) {}

Root Root::eliminating(Bordered& G) {
    Root root;
    if (const arma::uvec order = arma::join_cols(G.inner, G.outer); !order.is_sorted()) {
        root.order_ = order;
    }
    root.s_ = arma::sqrt(G.diagonal);
    root.V_.set_size(G.inner.n_elem, 0);
    if (!G.low_rank.is_empty()) {
        root.V_ = G.low_rank.each_col() / root.s_;
        arma::mat axes;
        arma::eig_sym(root.c_, axes, arma::mat(root.V_.t() * root.V_));
        root.V_ *= axes;
        root.c_ = arma::sqrt(1 - root.c_);
    }
    // The border becomes (AC)ᵀ and then Cᵀ where it stands: it may have millions of entries.
    arma::mat& B = root.C_ = std::move(G.border);
    const arma::rowvec reciprocals = 1 / root.s_.t();
    const arma::mat stretch = arma::diagmat(1 / (root.c_ % (1 + root.c_))) * root.V_.t();
    const auto stretch_rows = [&] {
        if (!stretch.is_empty()) {
            B += arma::mat(B * root.V_) * stretch;
        }
    };
    if (!B.is_empty()) {
        B.each_row() %= reciprocals;
        stretch_rows();
        G.corner -= arma::mat(B * B.t());
        stretch_rows();
        B.each_row() %= reciprocals;
    }
    return root;
}

Root Root::with_triangle(arma::mat R, const arma::uvec& kept) const {
    Root root(std::move(R));
    root.s_ = s_;
    root.V_ = V_;
    root.c_ = c_;
    root.C_ = kept.n_elem == C_.n_rows && kept.is_sorted() ? C_ : C_.rows(kept);
    return root;
}

// Along a column of V, the symmetric root M of I − VVᵀ multiplies by c. Elsewhere it changes nothing.
arma::mat Root::shrunk(arma::mat x) const {
    if (!V_.is_empty()) {
        x -= V_ * arma::mat(arma::diagmat(1 / (1 + c_)) * arma::mat(V_.t() * x));
    }
    return x;
}

arma::mat Root::stretched(arma::mat x) const {
    if (!V_.is_empty()) {
        x += V_ * arma::mat(arma::diagmat(1 / (c_ % (1 + c_))) * arma::mat(V_.t() * x));
    }
    return x;
}

std::pair<arma::mat, arma::mat> Root::parted(const arma::mat& x) const {
    if (order_.is_empty()) {
        return {x.head_rows(s_.n_elem), x.tail_rows(C_.n_rows)};
    }
    return {x.rows(order_.head(s_.n_elem)), x.rows(order_.tail(C_.n_rows))};
}

arma::mat Root::in_place(arma::mat inner_first) const {
    if (order_.is_empty()) {
        return inner_first;
    }
    arma::mat all(arma::size(inner_first), arma::fill::none);
    all.rows(order_) = inner_first;
    return all;
}

arma::mat Root::solve_inner(const arma::mat& g) const {
    return stretched(stretched(g.each_col() / s_)).each_col() / s_;
}

Root Root::scaled(const arma::vec& factors) const {
    const auto [a, b] = parted(factors);
    Root root = *this;
    root.s_ %= a;
    root.C_.each_row() /= a.t();
    root.C_.each_col() %= b;
    root.R_.each_row() %= b.t();
    return root;
}

arma::mat Root::triangle() const {
    return s_.is_empty() && order_.is_empty() ? R_ : qr_triangle(times(arma::eye(size(), size())));
}

// Either part may be empty. Armadillo would hand an empty product to BLAS if it were added in place.
arma::mat Root::times(const arma::mat& x) const {
    auto [inner, outer] = parted(x);
    inner += arma::mat(C_.t() * outer);
    inner.each_col() %= s_;
    return arma::join_cols(shrunk(std::move(inner)), R_ * outer);
}

arma::mat Root::back(const arma::mat& z) const {
    const arma::mat outer = back_substitute(R_, z.tail_rows(C_.n_rows));
    arma::mat inner = stretched(z.head_rows(s_.n_elem));
    inner.each_col() /= s_;
    inner -= arma::mat(C_.t() * outer);
    return in_place(arma::join_cols(inner, outer));
}

arma::mat Root::forward(const arma::mat& g) const {
    auto [inner, outer] = parted(g);
    outer -= arma::mat(C_ * inner);
    inner.each_col() /= s_;
    return arma::join_cols(stretched(std::move(inner)), forward_substitute(R_, std::move(outer)));
}

/// These are the columns of F⁻¹, except that (I − VVᵀ)⁻¹ is written as I + V diag(c)⁻² Vᵀ.
Inverse Root::inverse() const {
    const arma::uword p = C_.n_rows;
    arma::mat shared = invert_triangle(R_);
    if (!s_.is_empty()) {
        shared = arma::join_cols(arma::mat(C_.t() * -shared), shared);
        shared.insert_cols(p, arma::resize(V_ / (s_ * c_.t()), size(), c_.n_elem));
    }
    return {in_place(arma::resize(1 / arma::square(s_), size(), 1)), in_place(std::move(shared))};
}

double Root::norm(const arma::vec& lengths) const {
    return largest_singular_value(size(), [&](const arma::vec& v) -> arma::vec {
        const arma::vec z = times(v / lengths);
        const arma::vec inner = s_ % shrunk(z.head(s_.n_elem));
        return in_place(arma::join_cols(inner, C_ * inner + R_.t() * z.tail(C_.n_rows))) / lengths;
    });
}

double Root::inverse_norm(const arma::vec& lengths) const {
    return largest_singular_value(
        size(), [&](const arma::vec& v) -> arma::vec { return lengths % solve(lengths % v); });
}

} // namespace melon
