// --report, and the identifier in --save.

#include "orchard.hpp"

namespace melon::verify {
namespace {

CHECK(program, "", "--report has the command, and each step with its tables and figures") {
    const Scratch folder;
    std::filesystem::create_directory(folder.path("notes"));
    const std::string command =
        logistic + "--cv 5 --out '图 (1)' --report notes/r.md --steps s.json";
    const std::vector<std::string> figures =
        folder.run(command + " --json").json()["figures"].texts();
    const std::string page = folder.read("notes/r.md");
    expect_contains("the command", page, "```sh\n" + command + " --json\n```");
    const Json steps(folder.read("s.json"));
    for (std::size_t k = 0; k < steps.size(); ++k) {
        expect_contains("the steps", page, "\n## " + steps[k]["title"].text() + "\n");
    }
    expect_contains("the coefficients", page, "| density | 3.1583297 |");
    for (const std::filesystem::path figure : figures) {
        expect_contains("the figures", page,
                        "](../%E5%9B%BE%20%281%29/" + figure.filename().string() + ")\n\n**");
    }
    expect_true("a figure stands in its step",
                page.find("-weights.svg") < page.find("## On the training rows"));

    const Run piped = folder.run("melon-3-exercises 3.3 --format text --report -");
    expect_true("a page on standard output", piped.out.starts_with("# Exercise 3.3"));
    expect_contains("a picture in text", piped.out, "```text\n");
    expect_refusal(folder.run(logistic + "--save r.md --report r.md"), {"another option"});
}

CHECK(program, "", "A table's words stay words when pandoc reads the report as GitHub does") {
    const std::vector<std::string> names{
        "<b>a</b>", "x|y",     "*c*_d_",     "[e](f)",    "`g`",   "$h$",
        "&amp;",    ":smile:", "http://i.j", "www.k.org", "~~l~~", "m\\"};
    const Scratch folder;
    const std::string table = planted_line(30, names.size(), 1).csv();
    folder.write("```.csv",
                 fmt::format("{},# y{}", fmt::join(names, ","), table.substr(table.find('\n'))));
    folder.json(regression + "--data '```.csv' --separator , --report r.md");
    const Run html = folder.run("pandoc -f gfm -t html --wrap=none r.md");
    expect_status(html, 0);
    for (const char* element :
         {"<b>", "<em>", "<del>", "<a href=\"f", "<a href=\"http", "<code>g", "emoji", "math"}) {
        expect_lacks("the page", html.out, element);
    }
    const std::string plain = folder.run("pandoc -f gfm -t plain --wrap=none r.md").out;
    for (const std::string& name : names) {
        expect_contains("the coefficients", plain, "\n  " + name + "  ");
    }
    expect_contains("the model", plain, "\n# y = ");
}

CHECK(program, "", "--save starts with the identifier, as the file spells it") {
    const Scratch folder;
    folder.write("t.csv", "x,学号,y\n1,007,3\n\n2,110101199003070011,5\n?,009,1\n4,\"=A1,b\",9\n");
    const auto first_cells = [&](const std::string& arguments) {
        folder.json(regression + arguments + " --save out.csv");
        return folder.run("sed 's/,[^\"]*$//' out.csv").out;
    };
    const std::string fit = "--data t.csv --drop-missing --target y ";
    const std::string own = "\uFEFF学号\n007\n110101199003070011\n\"'=A1,b\"\n";
    expect_equal("of the table", first_cells(fit + "--save-model m.json"), own);
    expect_equal("if it is ignored", first_cells(fit + "--features x"), own);
    folder.write("new.csv", "note,学号,x\na,1.50,5\n");
    expect_equal("of new rows", first_cells(fit + "--predict new.csv"), "\uFEFF学号\n1.50\n");
    expect_equal("with a kept model", first_cells("--model m.json --predict new.csv"),
                 "\uFEFF学号\n1.50\n");
    folder.write("other.csv", "x,PassengerId\n5,892\n");
    expect_equal("of their own", first_cells(fit + "--predict other.csv"), "PassengerId\n892\n");
    folder.write("named.csv", "SampleId,x,y\n1,1,2\n2,3,5\n3,4,9\n");
    folder.write("small.csv", "x,SAMPLEID\n5,4\n");
    expect_equal("in another case", first_cells("--data named.csv --predict small.csv"),
                 "SAMPLEID\n4\n");
    folder.write("none.csv", "x\n5\n");
    expect_true("without one", first_cells(fit + "--predict none.csv").starts_with("prediction\n"));
    expect_true("if it is a feature",
                first_cells(fit + "--categorical 学号").starts_with("prediction\n"));
}

} // namespace
} // namespace melon::verify
