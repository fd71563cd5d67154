// Files of version 1 open, and all others are refused.

#include "orchard.hpp"

#include <melon/base/input_error.hpp>
#include <melon/linear_discriminant_analysis/kept.hpp>
#include <melon/logistic_regression/kept.hpp>
#include <melon/multiclass/kept.hpp>

#include <map>

namespace melon::verify {
namespace {

CHECK(known, "", "Every kind of model that was kept in version 1 predicts what its format says") {
    const std::map<std::string, std::string> sections{{"3.2", regression},
                                                      {"3.3", logistic},
                                                      {"3.4", discriminant},
                                                      {"3.5", many_classes},
                                                      {"3.6", imbalance}};
    const Orchard folder;
    const Json answers(folder.read("answers.json"));
    expect_equal("files", answers.size(), 10);
    for (const std::string& file : answers.keys()) {
        const Context of(file);
        const std::string section = Json(folder.read(file))["section"].text();
        const Json result = folder.json(sections.at(section) + "--predict new.csv --model " + file);
        for (const std::string& key : answers[file].keys()) {
            const Json answer = answers[file][key];
            if (answer[0].type() == "string") {
                expect_equal(key, result[key].texts(), answer.texts());
            } else if (answer[0].type() == "number") {
                expect_each_near(key, result[key].vec(), answer.vec(), tolerance::rounding());
            } else {
                expect_near(key, result[key].mat(), answer.mat(), tolerance::rounding());
            }
        }
    }
}

std::string edited(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

CHECK(program, "", "A damaged model, another section's and a newer version's are refused") {
    const Orchard folder;
    const std::string whole = folder.read("logistic.json");
    const auto opened = [&](const std::string& text) {
        folder.write("m.json", text);
        return folder.run(logistic + "--model m.json --predict new.csv --save out.csv");
    };
    expect_refusal(opened(edited(whole, "\"version\": 1", "\"version\": 2")),
                   {"m.json", "version 2", "newer"});
    expect_refusal(opened(edited(whole, "\"intercept\": ", R"("intercept": 1, "was": )")),
                   {"m.json", "edited"});
    expect_refusal(opened(folder.read("threshold.json")), {"m.json", "section 3.6"});
    for (const std::string& other :
         {whole.substr(0, whole.size() / 2), std::string(), std::string("[1]"),
          folder.read("new.csv"), folder.read("answers.json"),
          "{\"a\":" + std::string(100'000, '[')}) {
        expect_refusal(opened(other), {"m.json", "no model", "--save-model"});
    }
    expect_refusal(folder.run(logistic + "--model absent.json"), {"absent.json", "cannot open"});
    expect_refusal(folder.run(logistic + "--model ."), {"cannot open"});
    expect_true("nothing is saved", !std::filesystem::exists(folder.path("out.csv")));
    expect_status(opened("\uFEFF" + edited(whole, "\n  \"version\": 1,", "\r\n\"version\":1.0 ,")),
                  0);
}

CHECK(invariant, "", "No change to one byte of a file gives another number") {
    const Orchard folder;
    const std::string whole = folder.read("logistic.json");
    const KeptModel sound(folder.path("logistic.json"), logistic_regression::reader);
    const DataRequest rows{.source = folder.path("new.csv")};
    const arma::mat expected = sound.predict(sound.read(rows).design).probabilities;
    std::size_t refused = 0;
    for (std::size_t k = 0; k < whole.size(); ++k) {
        std::string text = whole;
        text[k] = static_cast<char>(text[k] ^ (1 << (k % 8)));
        try {
            const KeptModel model(folder.write("m.json", text), logistic_regression::reader);
            // Such a change is to a last digit that the double does not depend on.
            expect_equal("probabilities", model.predict(model.read(rows).design).probabilities,
                         expected);
        } catch (const InputError&) {
            ++refused;
        }
    }
    expect_above("the share refused",
                 static_cast<double>(refused) / static_cast<double>(whole.size()), 0.98);
}

CHECK(invariant, "",
      "A file whose entries do not suit each other is refused despite its checksum") {
    const Orchard folder;
    const auto expect_refused = [&](const std::string& name, const ModelReader& reader,
                                    const std::string& key, const auto& change) {
        Record file = Record::read(folder.path(name));
        Record model = file.record("model");
        change(file, model);
        file.set("model", model).write(folder.path("m.json"));
        expect_refusal(key, [&] { KeptModel(folder.path("m.json"), reader); }, {key});
        std::filesystem::remove(folder.path("m.json"));
    };
    using Texts = std::vector<std::string>;
    const ModelReader& two = logistic_regression::reader;
    expect_refused("logistic.json", two, "weights", [](Record& file, Record&) {
        file.set("features", std::vector{file.records("features").front()});
    });
    expect_refused("logistic.json", two, "positive",
                   [](Record& file, Record&) { file.set("positive", "perhaps"); });
    expect_refused("logistic.json", two, "kind",
                   [](Record&, Record& model) { model.set("kind", "lda"); });
    expect_refused("lda.json", lda::reader, "directions",
                   [](Record&, Record& model) { model.set_columns("directions", {}); });
    expect_refused("code.json", multiclass::reader, "code",
                   [](Record&, Record& model) { model.set("code", Texts{"++0", "-0+", "0-"}); });
    expect_refused("code.json", multiclass::reader, "candidates",
                   [](Record&, Record& model) { model.set("candidates", Texts{}); });
}

CHECK(program, "",
      "Options that a kept model cannot honour are refused, and no input is overwritten") {
    const Orchard folder;
    const std::string kept = logistic + "--model logistic.json ";
    expect_refusal(folder.run(kept + "--predict new.csv --threshold 0.2"),
                   {"--threshold", "fitted already"});
    expect_refusal(folder.run(kept + "--data new.csv"), {"--predict"});
    expect_refusal(folder.run(kept + "--save out.csv"), {"--predict"});
    expect_refusal(folder.run(kept + "--predict new.csv --save logistic.json"), {"an input"});
    expect_refusal(
        folder.run(logistic +
                   "--data orchard.csv --features year --target ripe --save-model orchard.csv"),
        {"an input"});
    const Run lacking = folder.run(kept + "--predict -", "mass,sugar\n1,20%\n");
    expect_refusal(lacking, {"colour", "the model needs"});
    expect_lacks("the advice", lacking.err, "--ignore");
    const Run worded =
        folder.run(kept + "--predict -", edited(folder.read("new.csv"), "4.199", "ca. 4"));
    expect_refusal(worded, {"ca. 4", "not a number"});
    expect_lacks("the advice", worded.err, "--ignore");
    expect_refusal(folder.run(kept + "--predict -",
                              "mass,sugar,price,picked,size,colour\n1,20,$3,01/02/2024,S,red\n"),
                   {"sugar", "percent"});
}

} // namespace
} // namespace melon::verify
