// The options and results that every section shares.

#include "sections.hpp"

#include <algorithm>

namespace melon::verify {
namespace {

CHECK(program, "", "--help fits the terminal and ends with examples") {
    const Scratch folder;
    for (const std::string& program : programs()) {
        const Context of(program);
        const Run help = folder.run(program + " --help");
        expect_status(help, 0);
        expect_fits_terminal(help.out);
        const std::string ending = help.out.substr(help.out.rfind("\n\n") + 2);
        expect_true("the last part is the examples", ending.starts_with("Examples:"));
        expect_contains("the examples", ending, program + " ");
        expect_contains("--version", folder.run(program + " --version").out, "melon ");
    }
    expect_equal("files left behind", folder.files().size(), 0);
}

CHECK(program, "", "Each lesson fits the terminal, draws sound figures and repeats on one thread") {
    in_every_section([](const Desk& desk) {
        const Run lesson = desk.folder.run("OMP_NUM_THREADS=2 " + desk.program);
        expect_status(lesson, 0);
        expect_equal("standard error", lesson.err, "");
        expect_fits_terminal(lesson.out);
        expect_sound_figures(desk.folder);
        expect_contains("the gallery", desk.folder.read("figures/figures.md"), ".svg");

        const Run alone = desk.folder.run("OMP_NUM_THREADS=1 " + desk.program + " --no-figures");
        expect_status(alone, 0);
        expect_equal("on one thread", alone.out,
                     lesson.out.substr(0, lesson.out.rfind("\nFigures")));
    });
}

CHECK(program, "",
      "--steps writes each step of the report under its name, as the terminal shows it") {
    const Scratch folder;
    const Run run = folder.run("melon-3.3-logistic-regression --cv 5 --no-figures --steps s.json");
    const Json steps(folder.read("s.json"));
    std::vector<std::string> names;
    for (std::size_t k = 0; k < steps.size(); ++k) {
        names.push_back(steps[k]["name"].text());
        expect_contains("the terminal", run.out, steps[k]["title"].text() + "\n─");
    }
    expect_equal("names", names, {"table", "model", "training", "cross-validation"});
    const Json coefficients = steps[1]["blocks"][1];
    expect_equal("header", coefficients["header"].texts(),
                 {"feature", "weight", "std. error", "z", "p-value", "95% interval"});
    expect_equal("a cell", coefficients["cells"][0][1].text(), "3.1583297");
}

CHECK(program, "", "The exercises run together or by number, and fit the terminal") {
    const Scratch folder;
    const Run all = folder.run("melon-3-exercises");
    expect_status(all, 0);
    expect_equal("standard error", all.err, "");
    expect_fits_terminal(all.out);
    expect_sound_figures(folder);
    for (int number = 1; number <= 10; ++number) {
        expect_contains("all of them", all.out, fmt::format("Exercise 3.{}:", number));
    }
    const Run one = folder.run("melon-3-exercises 3.1 --no-figures");
    expect_contains("the one named", one.out, "Exercise 3.1:");
    expect_lacks("no other", one.out, "Exercise 3.10:");
    expect_refusal(folder.run("melon-3-exercises 3.11"), {"3.11", "3.1 to 3.10"});
}

CHECK(program, "", "--json prints one object with the shared keys, and nothing else") {
    in_every_section([](const Desk& desk) {
        const Run run = desk.run("--data table.csv --json --no-figures --timings");
        const Json result = run.json();
        expect_equal("standard error", run.err, "");
        expect_equal("rows", result["rows"].number(), 40);
        expect_equal("features", result["features"].texts(), {"x1", "x2"});
        expect_equal("left_out", result["left_out"].dump(), "[]");
        expect_equal("warnings", result["warnings"].dump(), "[]");
        expect_at_least("seconds",
                        {result["seconds"]["read"].number(), result["seconds"]["fit"].number()}, 0);
        expect_equal("files", desk.folder.files(), {"table.csv"});
    });
}

CHECK(program, "", "Other ways to name the same table and columns give the same model") {
    in_every_section([](const Desk& desk) {
        const std::string table = desk.folder.read("table.csv");
        desk.folder.write("bare.csv", table.substr(table.find('\n') + 1));
        desk.folder.write("holed.csv", table + "NA,1,0\n");
        const auto predictions = [&](const std::string& arguments) {
            const Json result = desk.folder.json(desk.command(arguments), table);
            return result[result.has("probabilities") ? "probabilities" : "predictions"].dump();
        };
        const std::string usual = predictions("--data table.csv --predict table.csv");
        for (const char* arguments : {"--data - --predict table.csv",
                                      "--data table.csv --target Y --features x1,x2 --predict -",
                                      "--data bare.csv --header no --target 3 --predict bare.csv",
                                      "--data holed.csv --drop-missing --predict table.csv"}) {
            const Context with(arguments);
            expect_equal("predictions", predictions(arguments), usual);
        }
    });
}

CHECK(program, "", "--predict matches columns by name, and --save writes a row for each") {
    in_every_section([](const Desk& desk) {
        desk.folder.write("new.csv", "x1,x2\n0.5,-1\n-2,3\n4,0\n");
        desk.folder.write("mixed.csv", "x2,other,x1\n-1,7,0.5\n3,8,-2\n0,9,4\n");
        const Json result = desk.json("--data table.csv --predict new.csv --save a.csv");
        desk.json("--data table.csv --predict mixed.csv --save b.csv");
        desk.json("--data table.csv --save own.csv");
        expect_equal("predictions", result["predictions"].size(), 3);
        expect_equal("with mixed columns", desk.folder.read("b.csv"), desk.folder.read("a.csv"));
        expect_equal("lines saved", std::ranges::count(desk.folder.read("a.csv"), '\n'), 1 + 3);
        expect_equal("lines for the table itself",
                     std::ranges::count(desk.folder.read("own.csv"), '\n'), 1 + 40);
    });
}

CHECK(program, "", "--cv gives the same result on one thread and on two, to the last digit") {
    const std::string table = numeric_table(gaussian_classes({6000, 3000}, 2));
    in_every_section([&](const Desk& desk) {
        const std::string command = desk.command(desk.learns ? "--data - --cv 3" : "--data -");
        const Json alone = desk.folder.json("OMP_NUM_THREADS=1 " + command, table);
        expect_equal("on two threads",
                     desk.folder.json("OMP_NUM_THREADS=2 " + command, table).dump(), alone.dump());
        if (desk.learns) {
            expect_equal("folds", alone["cv"]["folds"].number(), 3);
            expect_above("error", alone["cv"]["error"].number(), 0);
            expect_equal("folds of loo",
                         desk.json("--data table.csv --cv loo")["cv"]["folds"].number(), 40);
        }
    });
}

CHECK(program, "", "--figure, --format, --lang, --size and --out draw just what is asked") {
    in_every_section([](const Desk& desk) {
        const Run all = desk.run("--data table.csv --json --lang zh");
        expect_sound_figures(desk.folder);
        const std::string name = std::filesystem::path(all.json()["figures"][0].text()).stem();
        expect_contains("a Chinese caption", desk.folder.read("figures/" + name + ".md"), "。");

        const std::string one = "--data table.csv --axes x2,x1 --figure " + name;
        const Run slide =
            desk.run(one + " --json --format png --size 512x384 --font-size 9 --out '图 1'");
        expect_equal("figures", slide.json()["figures"].texts(), {"图 1/" + name + ".png"});
        expect_equal("the PNG's header", desk.folder.read("图 1/" + name + ".png").substr(12, 12),
                     std::string("IHDR\0\0\2\0\0\0\1\x80", 12));

        const Run text = desk.run(one + " --format text --out unused");
        expect_status(text, 0);
        expect_fits_terminal(text.out);
        expect_true("text writes no file", !std::filesystem::exists(desk.folder.path("unused")));
    });
}

CHECK(program, "", "A caveat exits 0, and stands both in the JSON and on standard error") {
    in_every_section([](const Desk& desk) {
        // Without gnuplot there is no figure, but the numbers are still there.
        const Run run = desk.folder.run("PATH=" + shell_word(program_folder().string()) + " " +
                                        desk.command("--data table.csv --json"));
        expect_status(run, 0);
        expect_equal("rows", run.json()["rows"].number(), 40);
        const std::string warning = run.json()["warnings"][0].text();
        expect_contains("the warning", warning, "gnuplot");
        expect_equal("standard error", run.err, "warning: " + warning + "\n");
        expect_equal("files", desk.folder.files(), {"table.csv"});
    });
}

} // namespace
} // namespace melon::verify
