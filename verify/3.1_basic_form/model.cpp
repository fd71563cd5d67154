#include <melon/basic_form/beyond_linear.hpp>
#include <melon/basic_form/importance.hpp>
#include <melon/basic_form/linear_model.hpp>
#include <melon/design/random.hpp>
#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

using namespace basic_form;

CHECK(known, "3.1 3.2", "The book's model gives the first melon 0.1 + 0.5 + 0.3 + 1") {
    const arma::vec x{0.5, 1, 1};
    const arma::vec w{0.2, 0.5, 0.3};
    expect_near("term by term", f_by_terms(x, w, 1), 1.9, tolerance::rounding());
    expect_near("inner product", f(x, w, 1), 1.9, tolerance::rounding());
    expect_near("shares", shares(x.t(), w), arma::rowvec{0.1, 0.5, 0.3}, tolerance::rounding());
}

CHECK(agreement, "3.1 3.2", "The sum, the inner product, the table and the shares give one value") {
    Random random;
    for (const arma::uword d : {0U, 1U, 2U, 3U, 40U}) {
        const arma::mat X = random.normal(7, d);
        const arma::vec w = random.normal(d, 1);
        const double b = random.normal();
        arma::vec by_terms(X.n_rows);
        arma::vec by_product(X.n_rows);
        for (arma::uword i = 0; i < X.n_rows; ++i) {
            by_terms(i) = f_by_terms(X.row(i).t(), w, b);
            by_product(i) = f(X.row(i).t(), w, b);
        }
        const Tolerance summing = tolerance::rounding(d + 1);
        expect_near("inner product", by_product, by_terms, summing);
        expect_near("table", predict(X, w, b), by_terms, summing);
        expect_near("shares and bias", arma::vec(arma::sum(shares(X, w), 1) + b), by_terms,
                    summing);
    }
}

CHECK(derivative, "3.2", "A weight is the rate at which f changes with its attribute") {
    const arma::vec w{0.2, 0.5, 0.3};
    expect_derivatives({.value = [&](const arma::vec& x) { return f(x, w, 1); },
                        .gradient = [&](const arma::vec&) { return arma::vec(w); }},
                       w.n_elem, {.shape = Shape::linear});
}

CHECK(invariant, "3.2", "New units change the weights, and neither predictions nor their effects") {
    const arma::mat X = correlated_rows(50, 3);
    const arma::vec w{0.2, 0.5, 0.3};
    const arma::vec c{1e-6, 100, 1e6};
    const arma::mat new_X = X * arma::diagmat(c);
    const arma::vec new_w = weights_in_new_units(w, c);
    expect_near("the stem's weight, out of 100", new_w(1), 0.005, tolerance::rounding());
    expect_near("predictions", predict(new_X, new_w, 1), predict(X, w, 1), tolerance::rounding(4));
    expect_each_near("standardised weights", standardised_weights(new_X, new_w),
                     arma::vec(w % arma::stddev(X, 1).t()), tolerance::rounding(X.n_rows));
}

CHECK(invariant, "3.2", "No linear model has a twist, and exclusive or has one of -2") {
    Random random;
    for (int trial = 0; trial < 20; ++trial) {
        const arma::vec values = predict(corners(), random.normal(2, 1), random.normal());
        expect_zero("twist", twist(values), arma::norm(values), tolerance::rounding(4));
    }
    expect_equal("twist of exclusive or", twist({0, 1, 1, 0}), -2);
}

CHECK(known, "3.2", "Mapped features and two layers both give exclusive or") {
    expect_equal("corners", corners(), arma::mat{{0, 0}, {0, 1}, {1, 0}, {1, 1}});
    for (const int x1 : {0, 1}) {
        for (const int x2 : {0, 1}) {
            const arma::vec x{static_cast<double>(x1), static_cast<double>(x2)};
            expect_equal("by mapping", xor_by_mapping(x), x1 != x2 ? 1 : 0);
            expect_equal("by layers", xor_by_layers(x), x1 != x2 ? 1 : 0);
        }
    }
    expect_equal("phi", phi({2, 3}), arma::vec{2, 3, 6});
    expect_equal("hidden layer", hidden_layer({2, 3}), arma::vec{5, 4});
    expect_equal("hidden layer, bent", hidden_layer({0.25, 0.25}), arma::vec{0.5, 0});
}

CHECK(program, "3.1 3.2", "The program evaluates a typed model, with or without a target column") {
    const Scratch scratch;
    scratch.write("plain.csv", "a,b\n1,2\n3,5\n");
    scratch.write("labelled.csv", "a,b,kind\n1,2,x\n3,5,y\n");
    scratch.write("new.csv", "b,a\n10,1\n");
    const std::string model = "melon-3.1-basic-form --weights 2,-1 --bias 0.5 --data ";
    for (const std::string table : {"plain.csv", "labelled.csv"}) {
        const Context on(table);
        const Json result = scratch.json(model + table);
        expect_equal("predictions", result["predictions"].vec(), arma::vec{0.5, 1.5});
        expect_equal("shares", result["shares"].mat(), arma::mat{{2, -2}, {6, -5}});
        expect_equal("new row",
                     scratch.json(model + table + " --predict new.csv")["predictions"].vec(), -7.5);
    }
    expect_near("the book's model", scratch.json("melon-3.1-basic-form")["predictions"][0].number(),
                1.9, tolerance::rounding());
    expect_refusal(scratch.run(model + "iris"), {"--weights", "sepal_length"});
    expect_refusal(scratch.run(model + "iris --features 1,2,3"), {"--weights"});
    expect_refusal(scratch.run("melon-3.1-basic-form --data plain.csv"), {"--weights"});
}

} // namespace
} // namespace melon::verify
