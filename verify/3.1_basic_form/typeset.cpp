#include <melon/basic_form/beyond_linear.hpp>
#include <melon/basic_form/importance.hpp>
#include <melon/basic_form/linear_model.hpp>
#include <melon/harness/harness.hpp>
#include <melon/typeset/page.hpp>

namespace melon::verify {
namespace {

void bind_model(Page& page, const arma::vec& x, const arma::vec& w, double b) {
    page.range("j", 1, static_cast<int>(x.n_elem));
    page.let("d", static_cast<double>(x.n_elem));
    page.let("#x", x);
    page.let("#w", w);
    page.let("b", b);
    page.entries("x_j", x);
    page.entries("w_j", w);
    page.let("f", basic_form::f(x, w, b));
    page.define("f(#x) = f");
}

void bind_linear_model(Page& page) {
    const arma::vec x = page.random.normal(3, 1);
    const arma::vec w = page.random.normal(3, 1);
    const double b = page.random.normal();
    page.let("\\dots", 0); // With three attributes, the dots hide none.
    bind_model(page, x, w, b);
    page.equation("3.1", basic_form::f_by_terms(x, w, b));
    bind_model(page, {1, 0, 2}, {3, 4, 5}, 1);
    page.until("Stack the weights");
    bind_model(page, x, w, b);
    page.equation("3.2", basic_form::f(x, w, b));
    bind_model(page, x, {0.2, 0.5, 0.3}, 1);
    page.define(R"(f_{\mathrm{good}}(#x) = f, x_{\mathrm{colour}} = x_1, x_{\mathrm{stem}} = x_2,
                   x_{\mathrm{sound}} = x_3)");
}

void bind_importance(Page& page) {
    const arma::vec w = page.random.normal(2, 1);
    const arma::vec c = 1 + page.random.uniform(2, 1);
    bind_model(page, page.random.normal(2, 1), w, 0);
    page.entries("c_j", c);
    page.entries("s_j", page.random.uniform(2, 1));
    page.entries("w_j'", basic_form::weights_in_new_units(w, c));
    page.define("x_j' = c_j x_j, s_j' = c_j s_j");
}

void bind_beyond_linear(Page& page) {
    const arma::vec x = page.random.normal(2, 1);
    bind_model(page, x, page.random.normal(2, 1), page.random.normal());
    page.let("#u", basic_form::phi(x));
    page.let("f", basic_form::xor_by_mapping(x));
    page.define(R"(f(u, v) = #w^\top (u; v) + b, #\phi(#x) = #u)");
    page.let("#W", page.random.normal(3, 2));
    page.let("#c", page.random.normal(3, 1));
    page.let("#v", page.random.normal(3, 1));
    page.until("Something has to bend");
    const arma::vec corner = basic_form::corners().row(page.draw % 4).t();
    page.entries("x_j", corner);
    page.entries("h_j", basic_form::hidden_layer(corner));
    page.let("f", basic_form::xor_by_layers(corner));
}

CHECK(agreement, "3.1 3.2", "Every step and formula of section 3.1 holds as it is typeset") {
    expect_typeset("chapters/3.1_basic_form", {{"1_linear_model", bind_linear_model},
                                               {"2_importance", bind_importance},
                                               {"3_beyond_linear", bind_beyond_linear}});
}

} // namespace
} // namespace melon::verify
