#include <melon/harness/harness.hpp>
#include <melon/multiclass/correction.hpp>
#include <melon/multiclass/decoding.hpp>
#include <melon/multiclass/softmax.hpp>
#include <melon/typeset/page.hpp>

namespace melon::verify {
namespace {

arma::mat random_signs(Page& page, arma::uword rows, arma::uword columns) {
    return arma::sign(page.random.normal(rows, columns));
}

/// k is the last class, and l the first.
void bind_code(Page& page, const arma::mat& M, const arma::vec& h) {
    page.range("k", 1, static_cast<int>(M.n_rows));
    page.range("j", 1, static_cast<int>(M.n_cols));
    page.range("l", 1, 1);
    page.let("N", static_cast<double>(M.n_rows));
    page.let("L", static_cast<double>(M.n_cols));
    page.let("#M", M);
    page.let("#h", h);
    page.entries("M_{kj}", M);
    page.entries("h_j", h);
    page.rows("#c_k", M);
    page.entries("H_k", multiclass::hamming_distances(M, h));
    page.entries("E_k", multiclass::euclidean_distances(M, h));
    page.define(R"(#M_k = #c_k^\top, d_H(#a, #h) = H_k, d_E(#a, #h) = E_k)");
}

void bind_codes(Page& page) {
    const arma::uword N = 4 + page.draw;
    bind_code(page, multiclass::one_vs_one(N), arma::ones(N * (N - 1) / 2));
    page.until("from all the others");
    page.let("#M", multiclass::one_vs_rest(N));
    page.let("#I", arma::eye(N, N));
    page.let("#1", arma::ones(N));
    page.until("For $N = 3$");
    page.let("#M", multiclass::one_vs_rest(3));
    page.let("L_{\\mathrm{binary}}", multiclass::split_count(N, false));
    page.let("L_{\\mathrm{ternary}}", multiclass::split_count(N, true));
    const arma::uvec sizes = 1 + page.random.sample(20, N);
    page.entries("m_k", arma::conv_to<arma::vec>::from(sizes));
    page.let("n_j", multiclass::cost(multiclass::one_vs_one(N).tail_cols(1), sizes).total_rows);
}

void bind_decoding(Page& page) {
    const arma::mat M = random_signs(page, 3, 12) % arma::round(0.2 + page.random.uniform(3, 12));
    const arma::vec h = random_signs(page, 12, 1);
    bind_code(page, M, h);
    page.until("For example");
    bind_code(page, arma::rowvec{1, -1, 0}, {1, 1, -1});
    page.until("In general");
    bind_code(page, M, h);
    page.let("u", static_cast<double>(arma::accu(M.row(2) == -h.t())));
    page.let("z", static_cast<double>(arma::accu(M.row(2) == 0)));

    page.until("one for each contest");
    const arma::mat pairs = multiclass::one_vs_one(4);
    const arma::vec scores = page.random.normal(6, 1);
    bind_code(page, pairs, arma::sign(scores));
    page.let("v_k", static_cast<double>(arma::accu(pairs.row(3) == arma::sign(scores).t())));
    page.let("s_k", arma::dot(pairs.row(3), scores));
    page.let("#f", scores);
    page.let("#x", 0);
    page.entries("F_j", scores);
    page.define("f_j(#x) = F_j");
    page.until("makes OvR a case");
    bind_code(page, multiclass::one_vs_rest(4), random_signs(page, 4, 1));
}

void bind_correction(Page& page) {
    const arma::mat pairs = multiclass::one_vs_one(4);
    bind_code(page, pairs, arma::ones(6));
    page.let("D_{kl}", multiclass::oppositions(pairs)(3, 0));
    page.pass_over("closest pair", "a minimum over pairs");

    const arma::mat M = multiclass::exhaustive_code(4);
    const arma::uvec errors = page.random.sample(M.n_cols, 2);
    arma::vec h = M.row(3).t();
    h(errors) *= -1;
    bind_code(page, M, h);
    page.define(R"(d_H(#a, #h) = \frac{L - #a #h}{2})"); // The page on decoding has shown this.
    page.let("D_{kl}", multiclass::oppositions(M)(3, 0));
    page.let("d", static_cast<double>(multiclass::min_distance(M)));
    page.let("u", 2);
    page.let("r", static_cast<double>(arma::accu(arma::vec(M.row(0).t())(errors) == h(errors))));
    const arma::mat ternary{{1, 1, 1, 0, 0, 0}, {-1, -1, -1, 1, 1, 1}, {-1, -1, -1, -1, -1, -1}};
    page.let("#M", ternary);
    expect_equal("the ternary example's d", multiclass::min_distance(ternary), 3);
}

void bind_softmax(Page& page) {
    const arma::mat X = with_ones(page.random.normal(4, 1));
    const arma::mat Y = multiclass::softmax::one_hot({0, 1, 2, page.draw % 3}, 3);
    const arma::mat B = page.random.normal(2, 3);
    const arma::mat H = multiclass::softmax::hessian(X, B);
    page.range("i", 1, 4);
    page.range("k", 1, 3);
    page.range("n", 1, 3);
    page.range("l", 1, 3);
    page.let("#X", X);
    page.let("#Y", Y);
    page.let("#B", B);
    page.let("#P", multiclass::softmax::probabilities(X, B));
    page.rows("\\hat#x_i", X);
    page.rows("#e_k", arma::eye(3, 3));
    page.rows("#v_k", page.random.normal(3, 2));
    page.entries("y_{ik}", Y);
    page.entries("p_{ik}", multiclass::softmax::probabilities(X, B));
    page.entries("\\delta_{kl}", arma::eye(3, 3));
    for (arma::uword k = 0; k < 3; ++k) {
        for (arma::uword l = 0; l < 3; ++l) {
            page.let(fmt::format("#H_{{{}{}}}", k + 1, l + 1),
                     H.submat(2 * k, 2 * l, arma::size(2, 2)));
        }
    }
    page.let("l", static_cast<double>(1 + page.draw % 3));
    page.let("L", multiclass::softmax::loss(X, Y, B));
    page.define(R"(
        #\beta_k = #B #e_k, z_{ik} = #\beta_k^\top \hat#x_i, z_k = z_{ik},
        S = \sum_n e^{z_n}, p_k = e^{z_k} / S,
        \ell(#B) = L, \ell = -\sum_i \sum_k y_{ik} \ln p_k,
        u_{ik} = #v_k^\top \hat#x_i, \bar u_i = \sum_k p_{ik} u_{ik})");
}

CHECK(agreement, "", "Every step and formula of section 3.5 holds as it is typeset") {
    expect_typeset("chapters/3.5_multiclass", {{"1_codes", bind_codes},
                                               {"2_decoding", bind_decoding},
                                               {"3_correction", bind_correction},
                                               {"6_softmax", bind_softmax}});
}

} // namespace
} // namespace melon::verify
