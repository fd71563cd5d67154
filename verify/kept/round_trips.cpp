// A kept model predicts as its fit did, to the last bit.

#include "orchard.hpp"

#include <melon/class_imbalance/kept.hpp>
#include <melon/linear_discriminant_analysis/kept.hpp>
#include <melon/linear_regression/kept.hpp>
#include <melon/logistic_regression/kept.hpp>
#include <melon/multiclass/kept.hpp>
#include <melon/table/load.hpp>

namespace melon::verify {
namespace {

const std::string every_role =
    "--data orchard.csv --features mass,sugar,price,picked,size,colour --ordinal size=S,M,L "
    "--fill-missing --na=-999 ";

/// Three separate runs, so that keeping a model cannot be what makes the fit agree with it.
void expect_round_trip(const Scratch& folder, const std::string& program, const std::string& fit,
                       const std::string& rows = "new.csv") {
    const Context with(program + fit);
    const Json fitted = folder.json(program + fit + " --save a.csv --predict " + rows);
    folder.json(program + fit + " --save-model m.json");
    const Json kept = folder.json(program + "--model m.json --save b.csv --predict " + rows);
    expect_equal("the saved predictions", folder.read("b.csv"), folder.read("a.csv"));
    for (const char* key : {"predictions", "test", "features", "classes", "positive"}) {
        expect_equal(key, kept.has(key) ? kept[key].dump() : "",
                     fitted.has(key) ? fitted[key].dump() : "");
    }
}

CHECK(program, "", "A kept regression predicts as its fit did, with every option and role") {
    const Orchard folder;
    for (const char* options :
         {"", "--degree 3", "--degree 4 --ridge 0.1", "--link log", "--no-intercept --degree 2",
          "--method qr", "--row-weights crates"}) {
        expect_round_trip(folder, regression, every_role + "--target juice " + options);
    }
    for (const char* options :
         {"year --degree 12", "year --degree 20 --ridge 1", "crates --degree 6",
          "mass,grams --no-intercept", "mass,grams,colour --degree 2"}) {
        expect_round_trip(
            folder, regression,
            std::string("--data orchard.csv --drop-missing --target juice --features ") + options,
            "orchard.csv");
    }
    expect_round_trip(folder, regression, "--data orchard.csv --features year --target picked",
                      "orchard.csv");
}

CHECK(program, "", "A kept classifier predicts as its fit did, with every option and role") {
    const Orchard folder;
    for (const char* options :
         {"ripe", "ripe --positive no --threshold 0.3", "ripe --threshold 1",
          "ripe --method gd --max-iter 5", "grade --positive B --ridge 1", "grade --classes A,C"}) {
        expect_round_trip(folder, logistic, every_role + "--target " + options);
    }
    for (const char* options : {"grade", "ripe --priors equal --ridge 2"}) {
        expect_round_trip(folder, discriminant, every_role + "--target " + options);
    }
    for (const char* options : {"", "--strategy ovr --learner lda", "--strategy softmax",
                                "--code sparse --distance euclidean"}) {
        expect_round_trip(folder, many_classes, every_role + "--target grade " + options);
    }
    for (const char* method : {"threshold", "smote", "easy-ensemble", "cost --cost-fn 9"}) {
        expect_round_trip(folder, imbalance, every_role + "--target ripe --method " + method);
    }
}

CHECK(program, "", "A model is kept whole where its weights cancel, or S_w is singular") {
    const Orchard folder;
    const std::string near_copies = "--data orchard.csv --features year,nearly,again --target ";
    for (const auto& [program, options] : {std::pair(logistic, "ripe"),
                                           {many_classes, "grade --ridge 0"},
                                           {imbalance, "ripe --method easy-ensemble"}}) {
        expect_round_trip(folder, program, near_copies + options);
        expect_contains("the file", folder.read("m.json"), "departures");
    }
    expect_round_trip(folder, discriminant,
                      "--data orchard.csv --features year,top --target grade");
    expect_contains("the file", folder.read("m.json"), "exact_space");
}

CHECK(program, "", "A kept model reads new rows with what training knew of their spelling") {
    const Scratch folder;
    folder.write(
        "zh.csv",
        "色泽,根蒂,敲声,纹理,脐部,触感,密度,含糖率\ngreen,蜷缩,dull,清晰,凹陷,硬滑,0.6,0.3\n");
    expect_round_trip(folder, logistic, "--data watermelon-3.0 --ridge 1", "zh.csv");
    folder.write("bare.csv", "1,5,0.3,2\n2,3,0.1,4\n3,8,0.9,7\n4,1,0.4,5\n");
    folder.write("few.csv", "4,0.2\n");
    expect_round_trip(folder, regression, "--data bare.csv", "few.csv");
    folder.write("german.csv", "x\tz\ty\n1.200\t1\t2\n3.400\t0\t5\n2.100\t4\t4\n9.000\t2\t4\n");
    expect_round_trip(folder, regression, "--data german.csv --decimal comma", "german.csv");
}

CHECK(program, "", "--model takes another treatment of gaps, and alone says what it needs") {
    const Scratch folder;
    folder.write("t.csv", "x,z,y\n1,0,3\n2,1,5\n6,0,13\n");
    folder.write("new.csv", "x,z\n?,1\n10,0\n");
    folder.json(regression + "--data t.csv --save-model m.json");
    const std::string later = regression + "--model m.json --predict new.csv";
    expect_refusal(folder.run(later), {"line 2", "--fill-missing"});
    // y = 2x + 1, and the mean of x is 3.
    expect_near("filled", folder.json(later + " --fill-missing")["predictions"].vec(), {7, 21},
                tolerance::rounding());
    expect_equal("dropped", folder.json(later + " --drop-missing")["predictions"].size(), 1);
    expect_contains("alone", folder.run(regression + "--model m.json").out, "x and z");
}

CHECK(invariant, "",
      "A file grows with the features, and holds neither rows nor the table's path") {
    const Orchard folder;
    folder.json(regression +
                "--data orchard.csv --features mass,year --fill-missing --target juice "
                "--degree 9 --ridge 1 --save-model m.json");
    const std::string file = folder.read("m.json");
    expect_lacks("the file", file, "orchard");
    const Dataset data =
        load({.source = folder.path("orchard.csv"), .features = {"mass"}, .drop_missing = true});
    for (const double mass : data.design.values(0)) {
        expect_lacks("the file", file, fmt::format(" {},", mass));
    }
    folder.write("wide.csv", planted_line(400, 200, 1).csv());
    folder.json(regression + "--data wide.csv --save-model m.json");
    expect_below("bytes for each feature", static_cast<double>(folder.read("m.json").size()) / 200,
                 200);
}

void expect_same(const KeptModel& kept, const ModelReader& reader, const Design& X,
                 const Prediction& fitted) {
    const Scratch folder;
    kept.save(folder.path("m.json"));
    const Prediction again = KeptModel(folder.path("m.json"), reader).predict(X);
    const Context of(reader.section);
    const auto numbers = [](const Prediction& all) {
        return arma::vec(arma::join_cols(all.values, arma::conv_to<arma::vec>::from(all.labels),
                                         all.probabilities.as_col(), all.projections.as_col()));
    };
    expect_equal("the prediction", numbers(again), numbers(fitted));
}

CHECK(agreement, "", "The library keeps every kind of fit to a bare matrix") {
    const Sample line = planted_line(50, 3, 1);
    const Dataset numbers{.design = Design(line.X).with_degree(3)};
    const auto cubic = linear_regression::fit(numbers.design, line.y);
    expect_same(keep(numbers, cubic), linear_regression::reader, numbers.design,
                cubic.predict(numbers.design));

    const Sample two = gaussian_classes({40, 15}, 3);
    const Dataset pair{.design = two.X, .classes = {"no", "yes"}};
    const auto odds = logistic_regression::fit(two.X, two.y);
    expect_same(keep(pair, odds), logistic_regression::reader, two.X, odds.predict(two.X));
    const auto moved = class_imbalance::fit(two.X, two.y);
    expect_same(keep(pair, moved), class_imbalance::reader, two.X, moved.predict(two.X));

    // The second class has no rows.
    const Sample three = gaussian_classes({20, 0, 20, 20}, 3);
    const Dataset many{.design = three.X, .classes = {"a", "b", "c", "d"}};
    const auto fisher = lda::fit(three.X, three.labels);
    expect_same(keep(many, fisher), lda::reader, three.X, fisher.predict(three.X));
    const auto votes = multiclass::fit(three.X, three.labels);
    expect_same(keep(many, votes), multiclass::reader, three.X, votes.predict(three.X));
    const auto joint = multiclass::softmax::fit(three.X, three.labels);
    expect_same(multiclass::keep(many, joint), multiclass::reader, three.X, joint.predict(three.X));

    expect_refusal("without classes", [&] { keep({.design = two.X}, odds); },
                   {"cannot be kept", "classes"});
    const Dataset scaled{.design = pair.design.scaled({2, 2, 2}), .classes = pair.classes};
    expect_refusal("scaled", [&] { keep(scaled, odds); }, {"centred or scaled"});
}

} // namespace
} // namespace melon::verify
