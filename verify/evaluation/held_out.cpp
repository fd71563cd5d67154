#include "tables.hpp"

#include <melon/evaluation/cross_validation.hpp>
#include <melon/evaluation/hold_out.hpp>
#include <melon/table/load.hpp>

namespace melon::verify {
namespace {

arma::vec saved_column(const Scratch& folder, const std::string& name) {
    return load({.source = folder.path("saved.csv"), .kind = TargetKind::none, .features = {name}})
        .design.values(0);
}

CHECK(invariant, "", "A hold-out has the rows asked for, and each class's share of them") {
    for (const double share : {0.1, 0.25, 0.3, 0.5}) {
        const Context at(fmt::format("a share of {}", share));
        Dataset data = gaussian_classes({53, 19, 6}, 1).dataset();
        const HoldOut split(data, share, 1);
        const arma::vec held = split.test(data).class_weights();
        expect_equal("rows", arma::accu(held), std::round(share * 78));
        expect_below("classes", arma::abs(held - arma::accu(held) / 78 * data.class_weights()), 1);
        expect_equal("the rest", held + split.training(data).class_weights(), {53, 19, 6});
        expect_true("another seed", arma::any(split.held() != HoldOut(data, share, 2).held()));

        data.design = data.design.weighted(arma::repmat(arma::vec{1, 9}, 39, 1));
        expect_equal("weighted rows", HoldOut(data, share, 1).test(data).design.total_weight(),
                     std::round(share * 390));
    }
    const Scratch folder;
    expect_refusal(folder.run("melon-3.4-lda --holdout 0.01"), {"--holdout", "0 of the 17"});
    expect_refusal(folder.run("melon-3.4-lda --holdout 0.95"), {"--holdout", "class"});
    expect_refusal(folder.run("melon-3.4-lda --holdout 30"), {"--holdout", "0 to 1"});
}

CHECK(program, "", "--holdout is the same as a file of the training rows and one of the others") {
    const Scratch folder;
    const Sample sample = planted_logistic(80, 3);
    arma::mat X = sample.X;
    X(arma::find(Random(3).uniform(80, 3) < 0.1)).fill(arma::datum::nan);
    for (const std::string model : every_model) {
        const Context of(model);
        const std::string command = model + " --fill-missing --standardise --ridge auto --data ";
        arma::uvec levels = some_levels(80, 4) + 1;
        folder.write("all.csv", table_of(X, levels, sample.y));
        expect_status(folder.run(command + "all.csv --holdout 0.3 --save saved.csv --no-figures"),
                      0);
        const arma::uvec test = arma::find(saved_column(folder, "held_out"));
        const arma::uvec rest = arma::find(saved_column(folder, "held_out") == 0);

        // The held-out rows are made unlike the others, and alone have the first level.
        arma::mat far = X;
        far.rows(test) = 50 * X.rows(test) + 20;
        levels(test.head(3)).zeros();
        folder.write("all.csv", table_of(far, levels, sample.y));
        folder.write("rest.csv", table_of(far.rows(rest), levels(rest), sample.y(rest)));
        folder.write("test.csv", table_of(far.rows(test), levels(test), sample.y(test)));
        const Json split = folder.json(command + "all.csv --holdout 0.3 --cv 3");
        const Json apart = folder.json(command + "rest.csv --predict test.csv --cv 3");
        for (const char* key : {"features", "ridge_path", "training_error", "cv", "test"}) {
            expect_equal(key, split[key].dump(), apart[key].dump());
        }
        expect_equal("training rows", split["training_rows"].number(), apart["rows"].number());
    }
}

CHECK(program, "", "Each fold of --cv fills, scales and chooses its ridge from its own rows") {
    const Scratch folder;
    Sample sample = planted_line(24, 6, 2);
    sample.X(0, 0) = 40;
    sample.X(1, 0) = arma::datum::nan;
    const std::string command = "melon-3.2-linear-regression --fill-missing --standardise --ridge "
                                "1,2,4,8,16,32 --data ";
    const Folds folds = make_folds(sample.dataset(), 3, default_seed);
    arma::vec errors(3);
    for (arma::uword fold = 0; fold < 3; ++fold) {
        const arma::uvec rest = folds.training_rows(fold);
        const arma::uvec test = folds.test_rows(fold);
        folder.write("rest.csv", table_of(sample.X.rows(rest), {}, sample.y(rest)));
        folder.write("test.csv", table_of(sample.X.rows(test), {}, sample.y(test)));
        errors(fold) =
            folder.json(command + "rest.csv --predict test.csv")["test"]["error"].number();
    }
    folder.write("all.csv", table_of(sample.X, {}, sample.y));
    expect_near("error", folder.json(command + "all.csv --cv 3")["cv"]["error"].number(),
                arma::mean(errors), tolerance::promised(10));
}

CHECK(program, "", "On noise with many columns, every held-out measure stays at chance") {
    const Scratch folder;
    Random random;
    arma::mat X = random.normal(600, 60);
    X(arma::find(random.uniform(600, 60) < 0.02)).fill(arma::datum::nan);
    constexpr double positives = 0.25;
    const arma::vec y = arma::conv_to<arma::vec>::from(random.permutation(600) < 150);
    folder.write("noise.csv", table_of(X, some_levels(600, 20), y));
    for (const std::string model : every_model) {
        const Json all = folder.json(model + " --data noise.csv --fill-missing --standardise "
                                             "--ridge auto --holdout 0.5 --cv 3");
        for (const char* key : {"cv", "test"}) {
            const Context of(fmt::format("{}, {}", model, key));
            const Json measures = all[key];
            const double m = measures["rows"].number();
            if (!all.has("classes")) {
                expect_below("R²", measures["r_squared"].number(), 10 / m);
                continue;
            }
            // The spreads of these measures where the scores say nothing of the classes.
            const double pairs = m * m * positives * (1 - positives);
            expect_within("AUC", measures["auc"].number(), 0.5,
                          tolerance::sampling(std::sqrt((m + 1) / (12 * pairs))));
            expect_within("balanced accuracy", measures["balanced_accuracy"].number(), 0.5,
                          tolerance::sampling(std::sqrt(m / (16 * pairs))));
            if (const double alarms = arma::accu(measures["confusion"].mat().col(1)); alarms > 0) {
                expect_within("precision", measures["precision"].number(), positives,
                              tolerance::sampling(std::sqrt(pairs / (m * m * alarms))));
            }
        }
    }
}

CHECK(program, "", "The curves show rows that the model has not seen, and say which") {
    const Scratch folder;
    folder.write("noise.csv", gaussian_classes({40, 20}, 12, 0).csv());
    folder.write("new.csv", gaussian_classes({15, 10}, 12, 0, 1).csv());
    for (const std::string program : {"melon-3.3-logistic-regression", "melon-3.4-lda",
                                      "melon-3.5-multiclass", "melon-3.6-class-imbalance"}) {
        for (const auto& [options, key, rows] :
             {std::array{"", "", "the 60 training rows"},
              {"--cv 5", "cv", "the held-out rows of 5 folds"},
              {"--cv 5 --predict new.csv", "test", "the 25 new rows"},
              {"--predict new.csv --holdout 0.3", "test", "the 18 held-out rows"}}) {
            const std::string command = fmt::format("{} --data noise.csv {}", program, options);
            const Context of(command);
            const std::string roc = folder.run(command + " --format text --figure roc").out;
            expect_contains("ROC", roc, fmt::format("ROC curve of {}", rows));
            if (*key != 0) {
                const double area = folder.json(command)[key]["auc"].number();
                expect_contains("area", roc.substr(roc.find("ROC curve of")),
                                fmt::format(" {:.3g}", area));
            }
        }
    }
    expect_contains("precision and recall",
                    folder.run("melon-3.4-lda --cv 4 --format text --figure precision-recall").out,
                    "Precision and recall of the held-out rows of 4 folds");
}

CHECK(program, "", "3.4 compares two classes with 3.3's fit, in the same folds") {
    const Scratch folder;
    const std::string table = " --data iris --classes versicolor,virginica --cv 5 --ridge auto";
    const Json rival = folder.json("melon-3.4-lda --compare" + table)["comparison"][2];
    const Json alone = folder.json("melon-3.3-logistic-regression" + table)["cv"];
    expect_equal("name", rival["method"].text(), "logistic regression");
    expect_equal("error", rival["cv_error"].number(), alone["error"].number());
    expect_equal("area", rival["auc"].number(), alone["auc"].number());
    expect_equal("with three classes",
                 folder.json("melon-3.4-lda --data iris --compare")["comparison"].size(), 2);
}

} // namespace
} // namespace melon::verify
