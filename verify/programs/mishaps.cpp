// What every section does when the options, the table or the machine let it down.

#include "sections.hpp"

#include <melon/base/limits.hpp>

#include <algorithm>

namespace melon::verify {
namespace {

void expect_clean_refusal(const Desk& desk, const std::string& arguments,
                          const std::vector<std::string>& words, Place place = Place::current()) {
    const std::vector<std::string> before = desk.folder.files();
    const Run run = desk.run(arguments);
    expect_refusal(run, words, place);
    const Context with(arguments);
    expect_equal("standard output", run.out, "", place);
    expect_equal("lines of the message", std::ranges::count(run.err, '\n'), 1, place);
    expect_equal("files", desk.folder.files(), before, place);
}

CHECK(program, "", "A bad option exits 2 with one message that names it") {
    in_every_section([](const Desk& desk) {
        for (const std::string option : {"--frobnicate", "--format gif", "--size big", "--seed -1",
                                         "--font-size nan", "--cv 1", "--cv 41", "--axes x9",
                                         "--figure none", "--target z", "--seed 1 --seed 2"}) {
            expect_clean_refusal(desk, "--data table.csv --save out.csv " + option,
                                 {option.substr(0, option.find(' '))});
        }
    });
}

CHECK(program, "", "A bad table exits 2 with one message that names the file, line and column") {
    in_every_section([](const Desk& desk) {
        desk.folder.write("holed.csv", desk.folder.read("table.csv") + "1,NA,0\n");
        desk.folder.write("narrow.csv", "x1\n1\n");
        desk.folder.write("empty.csv", "");
        expect_clean_refusal(desk, "--data holed.csv", {"holed.csv", "42", "x2", "--drop-missing"});
        expect_clean_refusal(desk, "--data absent.csv", {"absent.csv"});
        expect_clean_refusal(desk, "--data empty.csv", {"empty.csv"});
        expect_clean_refusal(desk, "--data table.csv --predict narrow.csv --save out.csv",
                             {"narrow.csv", "x2"});
    });
}

CHECK(program, "", "A table past a limit is refused, with the limit named") {
    const std::string wide = numeric_table(gaussian_classes({2, 2}, limits::features + 1));
    const std::string varied =
        gaussian_classes(std::vector<arma::uword>(limits::classes + 1, 3), 2).csv();
    in_every_section([&](const Desk& desk) {
        desk.folder.write("wide.csv", wide);
        expect_clean_refusal(desk, "--data wide.csv", {"10,000"});
        if (desk.json("--data table.csv").has("classes")) {
            desk.folder.write("varied.csv", varied);
            expect_clean_refusal(desk, "--data varied.csv", {"1,000"});
        }
    });
}

CHECK(program, "", "No input is overwritten, under whatever name") {
    in_every_section([](const Desk& desk) {
        const std::string table = desk.folder.read("table.csv");
        desk.folder.write("new.csv", table);
        std::filesystem::create_symlink("table.csv", desk.folder.path("link.csv"));
        for (const std::string arguments :
             {"--data table.csv --save ./table.csv", "--data table.csv --save link.csv",
              "--data table.csv --predict new.csv --save new.csv",
              "--data - --save table.csv <table.csv"}) {
            expect_clean_refusal(desk, arguments, {"input"});
        }
        expect_equal("the table", desk.folder.read("table.csv"), table);
        expect_equal("the rows to predict", desk.folder.read("new.csv"), table);
    });
}

CHECK(program, "", "Two options never write one file") {
    const Scratch folder;
    expect_refusal(
        folder.run("melon-3.6-class-imbalance --data iris --positive 'setosa' --method smote "
                   "--resampled a.csv --save ./a.csv"),
        {"a.csv"});
    expect_refusal(folder.run("melon-3.4-lda --json --save -"), {"standard output"});
    expect_equal("files", folder.files(), std::vector<std::string>());
}

CHECK(program, "", "A place that cannot be written is refused before anything is") {
    in_every_section([](const Desk& desk) {
        expect_clean_refusal(desk, "--data table.csv --save out.csv --out table.csv/figures",
                             {"--out"});
        expect_clean_refusal(desk, "--data table.csv --save absent/out.csv", {"absent/out.csv"});
    });
}

CHECK(program, "", "A full disk exits 1 and leaves no partial file") {
    in_every_section([](const Desk& desk) {
        const std::string command = desk.command("--data table.csv --no-figures");
        // Its predictions outgrow the one block that a file may have here.
        desk.folder.write("table.csv", numeric_table(gaussian_classes({700, 300}, 2)));
        desk.folder.write("out.csv", "earlier");
        expect_status(desk.folder.run("ulimit -f 1; " + command + " --save out.csv"), 1);
        expect_equal("the earlier file", desk.folder.read("out.csv"), "earlier");
        expect_equal("files", desk.folder.files(), {"out.csv", "table.csv"});
        if (!std::filesystem::exists("/dev/full")) { // as on macOS
            return;
        }
        for (const char* full : {" --save /dev/full", " >/dev/full", " --json >/dev/full"}) {
            const Run run = desk.folder.run(command + full);
            expect_status(run, 1);
            expect_contains("the message", run.err, "cannot write");
        }
    });
}

CHECK(program, "",
      "A figure that a limit on file size cuts short is an error, and leaves no file") {
    const Scratch folder;
    const std::string command = "melon-3.4-lda --data iris --figure confusion";
    expect_status(folder.run(command + " --out whole"), 0);
    // The shell counts in blocks of 512 bytes. This leaves room for the script alone.
    const std::size_t blocks = (folder.read("whole/3.4-confusion.gp").size() / 512) + 1;
    expect_above("the picture", folder.read("whole/3.4-confusion.svg").size(),
                 1024.0 * static_cast<double>(blocks));
    const Run run =
        folder.run(fmt::format("(ulimit -f {}; {} --out cut >/dev/null)", blocks, command));
    expect_status(run, 1);
    expect_contains("the message", run.err, "cannot write cut/3.4-confusion.svg");
    expect_true("no file is left", std::filesystem::is_empty(folder.path("cut")));
}

CHECK(program, "", "Predictions saved to standard output have it to themselves") {
    in_every_section([](const Desk& desk) {
        const std::string command = desk.command("--data table.csv --no-figures --save ");
        const std::string report = desk.folder.run(command + "out.csv").out;
        for (const char* place : {"/dev/stdout", "/dev/stdout | cat", "-"}) {
            const Run run = desk.folder.run(command + place);
            expect_equal("standard output", run.out, desk.folder.read("out.csv"));
            expect_contains("standard error", run.err, report);
        }
    });
}

CHECK(program, "", "A closed pipe ends the run quietly") {
    in_every_section([](const Desk& desk) {
        // Descriptor 4 is a pipe whose only reader has gone.
        const Run run = desk.folder.run("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " +
                                        desk.command("--data table.csv --no-figures >&4"));
        expect_status(run, 0);
        expect_equal("standard error", run.err, "");
    });
}

CHECK(program, "", "A column's name stays text in the terminal, the JSON and the figures") {
    const std::string first = "`touch made`$(touch made) %s \\ {} _^@";
    const std::string second = "\x1b[2J</text><b>&'好";
    in_every_section([&](const Desk& desk) {
        const std::string table = desk.folder.read("table.csv");
        desk.folder.write("odd.csv", fmt::format(R"("{}","{}","=1+""y""")", first, second) +
                                         table.substr(table.find('\n')));
        expect_equal("features", desk.json("--data odd.csv")["features"].texts(), {first, second});

        const Run run = desk.run("--data odd.csv");
        expect_status(run, 0);
        expect_fits_terminal(run.out);
        expect_sound_figures(desk.folder);
        expect_true("no command in a name has run",
                    !std::filesystem::exists(desk.folder.path("made")));
    });
}

} // namespace
} // namespace melon::verify
