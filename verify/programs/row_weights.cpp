// A row with a weight counts as that many rows.

#include <melon/class_imbalance/fit.hpp>
#include <melon/evaluation/metrics.hpp>
#include <melon/harness/harness.hpp>
#include <melon/linear_discriminant_analysis/fit.hpp>
#include <melon/linear_regression/solver/held_out.hpp>
#include <melon/logistic_regression/fit.hpp>
#include <melon/multiclass/softmax_fit.hpp>
#include <melon/multiclass/solver/softmax_loss.hpp>

#include <array>
#include <set>
#include <sstream>

namespace melon::verify {
namespace {

/// A sample with a count from 1 to 5 for each row, which grows with its first column.
struct Tallied {
    Sample sample;
    arma::vec counts;
    arma::uvec copies; ///< each row, as often as it counts

    Tallied(Sample rows) : sample(std::move(rows)) {
        const arma::vec x = sample.X.col(0);
        counts = 1 + arma::floor(3 * Random(7).uniform(x.n_elem, 1)) +
                 2 * arma::conv_to<arma::vec>::from(x > arma::median(x));
        for (arma::uword i = 0; i < x.n_elem; ++i) {
            const auto count = static_cast<arma::uword>(counts(i));
            copies = arma::join_cols(copies, i * arma::ones<arma::uvec>(count));
        }
    }

    Design weighted(double factor) const { return Design(sample.X).weighted(factor * counts); }
    Design repeated() const { return Design(sample.X).with_rows(copies); }

    /// Writes weighted.csv, with the counts times the factor in its column n, and repeated.csv.
    void write(const Scratch& folder, double factor = 1) const {
        std::istringstream lines(sample.csv());
        std::string line;
        std::getline(lines, line);
        std::string with_counts = "n," + line + "\n";
        std::string with_copies = line + "\n";
        for (const double count : counts) {
            std::getline(lines, line);
            with_counts += fmt::format("{},{}\n", factor * count, line);
            for (int copy = 0; copy < count; ++copy) {
                with_copies += line + "\n";
            }
        }
        folder.write("weighted.csv", with_counts);
        folder.write("repeated.csv", with_copies);
    }
};

void expect_same_json(const std::string& key, const Json& got, const Json& expected,
                      const Tolerance& allowed) {
    // These describe the file, its single rows, or the way to the answer.
    static const std::set<std::string> may_differ{"rows",        "columns",     "notes",
                                                  "left_out",    "predictions", "probabilities",
                                                  "projections", "iterations",  "digits"};
    const Context at(key);
    expect_equal("type", got.type(), expected.type());
    if (got.type() != expected.type()) {
        return;
    }
    if (expected.type() == "object") {
        for (const std::string& member : expected.keys()) {
            if (!may_differ.contains(member)) {
                expect_same_json(member, got[member], expected[member], allowed);
            }
        }
    } else if (expected.type() == "array") {
        expect_equal("length", got.size(), expected.size());
        for (std::size_t k = 0; k < expected.size() && key != "warnings"; ++k) {
            expect_same_json(key, got[k], expected[k], allowed);
        }
    } else if (expected.type() == "number") {
        expect_zero("number", got.number() - expected.number(),
                    std::max(1.0, std::abs(expected.number())), allowed);
    } else {
        expect_equal("value", got.dump(), expected.dump());
    }
}

/// With each of the lists of options. Descent promises six digits.
void expect_as_repeated(const std::string& program, const Tallied& table,
                        const std::vector<std::string>& options) {
    const Scratch folder;
    table.write(folder);
    for (const std::string& more : options) {
        const Context with(fmt::format("{} columns, {}", table.sample.X.n_cols, more));
        const auto on = [&](std::string_view file, std::string_view weights) {
            return folder.json(
                fmt::format("{0} --data {1} --predict {1} {2} {3}", program, file, weights, more));
        };
        const bool descends = more.contains("gd") || more.ends_with("bfgs");
        expect_same_json("", on("weighted.csv", "--row-weights n"), on("repeated.csv", ""),
                         tolerance::promised(descends ? 6 : 9));
    }
}

Sample with_copied_column(Sample sample, double unit = 2) {
    sample.X = arma::join_rows(sample.X, unit * sample.X.col(0));
    return sample;
}

/// What the counts are multiplied by: shares of a whole, a survey's fractions, a census's thousands,
/// and more than any table means.
constexpr std::array count_factors{1e-3, 0.37, 123'456.7, 1e30};

CHECK(program, "", "Least squares with --row-weights is that of the repeated rows") {
    const std::string program = "melon-3.2-linear-regression";
    Sample line = planted_line(30, 2, 1);
    line.y += 20;
    for (const std::string method : {"auto", "normal", "qr", "svd", "gd"}) {
        const std::string by = "--method " + method;
        expect_as_repeated(program, line,
                           {by, by + " --ridge 3", by + " --degree 2", by + " --no-intercept"});
        expect_as_repeated(program, planted_line(5, 12, 1), {by + " --ridge 2"});
    }
    expect_as_repeated(program, line,
                       {"--link log", "--degree 3 --ridge 0.5", "--degree 3 --no-intercept",
                        "--check 1,2,3 --ridge 1",
                        "--method gd --learning-rate 0.001 --max-iter 3 --trace"});
    expect_as_repeated(program, with_copied_column(line), {"", "--degree 2", "--method svd"});
    expect_as_repeated(program, with_copied_column(line, 0x1p30), {""});
    expect_as_repeated(program, planted_line(5, 12, 1), {"--degree 2 --ridge 1", "--method qr"});
}

CHECK(program, "", "Logistic regression with --row-weights is that of the repeated rows") {
    const std::string program = "melon-3.3-logistic-regression";
    expect_as_repeated(program, planted_logistic(40, 2),
                       {"", "--ridge 2", "--method newton", "--method gd", "--method bfgs",
                        "--ridge 2 --method bfgs", "--check 1,2,3 --ridge 1",
                        "--method newton --learning-rate 1 --max-iter 3 --trace"});
    expect_as_repeated(program, with_copied_column(planted_logistic(40, 2)),
                       {"", "--method newton"});
    expect_as_repeated(program, gaussian_classes({3, 3}, 14), {"--ridge 1"});
    expect_as_repeated(program, gaussian_classes({10, 10}, 2, 9), {""});
}

CHECK(program, "", "LDA with --row-weights is that of the repeated rows") {
    const std::string program = "melon-3.4-lda";
    expect_as_repeated(program, gaussian_classes({20, 12}, 3),
                       {"", "--priors equal", "--ridge 4", "--check 1,2,3"});
    expect_as_repeated(program, with_copied_column(gaussian_classes({12, 9, 1}, 3)),
                       {"", "--check 1,2,3,4 --ridge 1"});
    expect_as_repeated(program, gaussian_classes({3, 3, 2}, 12), {"", "--ridge 1"});
}

CHECK(program, "", "Each strategy for many classes takes --row-weights as repeated rows") {
    const std::string program = "melon-3.5-multiclass";
    expect_as_repeated(program, gaussian_classes({15, 12, 9, 8}, 2),
                       {"", "--strategy ovr --ridge 2", "--code dense", "--learner lda",
                        "--strategy ovr --learner lda --ridge 1", "--code sparse --learner lda",
                        "--strategy softmax", "--strategy softmax --ridge 0"});
    expect_as_repeated(program, gaussian_classes({3, 2, 2}, 16),
                       {"", "--learner lda --ridge 1", "--strategy softmax"});
}

CHECK(program, "", "Each remedy for imbalance takes --row-weights as repeated rows") {
    const std::string program = "melon-3.6-class-imbalance --positive c1";
    expect_as_repeated(program, gaussian_classes({40, 8}, 2),
                       {"", "--method none --ridge 1", "--method cost --cost-fn 5",
                        "--method undersample", "--method oversample", "--method smote",
                        "--method easy-ensemble"});
    expect_as_repeated(program, gaussian_classes({20, 2}, 2, 9), {"", "--method smote"});
}

CHECK(program, "", "Fractional weights give fractional counts, and no rows to draw") {
    const Tallied table(gaussian_classes({40, 8}, 2));
    const Scratch folder;
    table.write(folder, 0.37);
    const std::string command =
        "melon-3.6-class-imbalance --positive c1 --data weighted.csv --row-weights n ";
    const Json found = folder.json(command + "--predict weighted.csv");
    const double positives = 0.37 * arma::dot(table.counts, table.sample.y);
    expect_near("counts", found["counts"]["positive"].number(), positives, tolerance::rounding(48));
    expect_near("confusion", arma::accu(found["test"]["confusion"].mat().row(1)), positives,
                tolerance::rounding(48));
    for (const std::string method : {"undersample", "oversample", "smote", "easy-ensemble"}) {
        const std::string option = "--method " + method;
        expect_refusal(folder.run(command + option), {option, "whole"});
    }
    expect_refusal("the library",
                   [&] {
                       class_imbalance::fit(table.weighted(1), table.sample.y,
                                            {.method = class_imbalance::Method::smote});
                   },
                   {"weights"});
}

CHECK(program, "", "--check knows the usual slips on a weighted table") {
    const Tallied table(planted_line(30, 1, 1));
    const Scratch folder;
    table.write(folder);
    const arma::mat rows =
        arma::join_rows(table.sample.X, table.sample.y).eval().rows(table.copies);
    const arma::rowvec mean = arma::mean(rows);
    const arma::vec axis = arma::princomp(rows).eval().col(0);
    const auto cause = [&](double w, double b) {
        return folder
            .json(fmt::format("melon-3.2-linear-regression --data weighted.csv --row-weights n "
                              "--check {},{}",
                              w, b))["check"]["cause"]
            .text();
    };
    const double steep = axis(1) / axis(0);
    expect_contains("perpendicular", cause(steep, mean(1) - (steep * mean(0))), "perpendicular");
    const arma::vec swapped = arma::polyfit(rows.col(1), rows.col(0), 1);
    expect_contains("swapped", cause(swapped(0), swapped(1)), "swapped");
}

// Multiplying the weights and the ridge by one factor leaves the minimiser where it is.

CHECK(agreement, "", "Least squares keeps its digits under fractional and huge weights") {
    Tallied table(planted_line(30, 1, 1));
    table.sample.X += 2000;
    const arma::vec& y = table.sample.y;
    const double m = arma::accu(table.counts);
    for (const double ridge : {0.0, 0.5}) {
        const reference::Minimum exact =
            reference::least_squares(table.repeated().with_degree(4), y(table.copies), {ridge});
        for (const double factor : count_factors) {
            const Context at(fmt::format("ridge {}, counts × {}", ridge, factor));
            const linear_regression::Fit found = linear_regression::fit(
                table.weighted(factor).with_degree(4), y, {.ridge = factor * ridge});
            expect_each_near("ŵ", found.coefficients(), exact.coefficients,
                             tolerance::promised(12));
            const auto& errors = found.statistics.standard_errors;
            expect_equal("whether there are errors", errors.has_value(),
                         ridge == 0 && factor * m > 5);
            if (errors) {
                expect_each_near("standard errors", *errors,
                                 exact.standard_errors * std::sqrt((m - 5) / ((factor * m) - 5)),
                                 tolerance::promised(10));
            }
        }
    }
}

CHECK(agreement, "", "The classifiers keep their digits under fractional and huge weights") {
    const Tallied table(gaussian_classes({25, 15}, 3));
    const auto& [X, y, labels, classes, planted] = table.sample;
    const reference::Minimum exact = reference::logistic(table.repeated(), y(table.copies));
    const reference::Discriminants axes =
        reference::discriminants(table.repeated(), labels(table.copies));
    const Tolerance allowed = tolerance::promised(10);
    for (const double factor : count_factors) {
        const Context at(fmt::format("counts × {}", factor));
        const Design design = table.weighted(factor);
        const logistic_regression::Fit found = logistic_regression::fit(design, y);
        expect_near("β", found.beta(), exact.coefficients, allowed);
        expect_near("loss", found.loss, factor * exact.loss, allowed);
        expect_near("standard errors", found.standard_errors.value_or(arma::vec()),
                    exact.standard_errors / std::sqrt(factor), tolerance::promised(7));

        const multiclass::softmax::Fit joint = multiclass::softmax::fit(design, labels, {0.0});
        expect_true("softmax converged", joint.converged);
        expect_near("softmax", joint.coefficients().col(1) - joint.coefficients().col(0),
                    exact.coefficients, allowed);

        const lda::Fit fisher = lda::fit(design, labels);
        expect_parallel("direction", fisher.directions, axes.directions, allowed);
        expect_near("eigenvalue", fisher.eigenvalues, axes.eigenvalues, allowed);
    }
}

CHECK(invariant, "", "LDA takes weights that add up to 1 or less as shares") {
    const Tallied table(gaussian_classes({25, 15}, 3));
    const auto chances = [&](double total) {
        const Design design = table.weighted(total / arma::accu(table.counts));
        return lda::fit(design, table.sample.labels).predict(design).probabilities;
    };
    // So many rows make m - N as good as m.
    for (const double total : {1.0, 1e-3}) {
        expect_near("probabilities", chances(total), chances(1e15), tolerance::promised(12));
    }
}

CHECK(invariant, "", "Weights change no verdict on separation") {
    using logistic_regression::Separation;
    const arma::vec y{0, 0, 1, 1};
    for (const double factor : count_factors) {
        const auto verdict = [&](const arma::vec& x) {
            const arma::vec weights = factor * arma::vec{1e5, 1, 2, 3e4};
            return logistic_regression::fit(Design(x).weighted(weights), y).separation;
        };
        expect_true("a gap", verdict({0, 1, 2, 3}) == Separation::complete);
        expect_true("a tie", verdict({0, 1, 1, 3}) == Separation::quasi);
        expect_true("an overlap", verdict({0, 2, 1, 3}) == Separation::none);
    }
}

CHECK(agreement, "", "Softmax's curvature, the ROC curve and held-out fits count rows by weight") {
    namespace softmax = multiclass::softmax;
    const Tallied table(gaussian_classes({25, 15}, 3));
    const auto& [X, y, labels, classes, planted] = table.sample;
    const arma::mat B = Random().normal(3, 2);
    const auto passes = [&](const Design& design, const arma::uvec& own) -> arma::vec {
        return arma::join_cols(softmax::loss_and_gradient(design, own, B).gradient,
                               softmax::whole_hessian(design, B).as_col(),
                               softmax::pooled_inverse(design, B, {1, 2})(B.as_col()),
                               softmax::blockwise_inverse(design, B, {1, 2})(B.as_col()));
    };
    const Tolerance allowed = tolerance::rounding(table.copies.n_elem);
    expect_near("passes", passes(table.weighted(1), labels),
                passes(table.repeated(), labels(table.copies)), allowed);
    expect_near("area", roc_curve(labels, X.col(1), 1, table.counts).area,
                roc_curve(labels(table.copies), table.repeated().column(1), 1).area, allowed);

    const Folds each{y.n_elem, arma::regspace<arma::uvec>(0, y.n_elem - 1)};
    const arma::uvec others = table.copies(arma::find(table.copies));
    expect_near("the first row left out",
                linear_regression::held_out(table.weighted(1), y, each).predictions(0),
                with_ones(X.row(0)) *
                    reference::least_squares(X.rows(others), y(others)).coefficients,
                allowed);
}

} // namespace
} // namespace melon::verify
