#include <melon/base/input_error.hpp>
#include <melon/program/command_line.hpp>
#include <melon/program/exercise.hpp>
#include <melon/program/output.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace melon {
namespace {

struct Entry {
    std::string number;
    std::string title;
    Lesson answer;
};

std::vector<Entry>& exercises() {
    static std::vector<Entry> all;
    return all;
}

std::vector<Entry> chosen_exercises(const std::vector<std::string>& numbers) {
    std::vector<Entry> all = exercises();
    // 3.10 comes after 3.9.
    std::ranges::sort(all, {}, [](const Entry& e) { return std::pair(e.number.size(), e.number); });
    for (const std::string& number : numbers) {
        if (!std::ranges::contains(all, number, &Entry::number)) {
            throw InputError(fmt::format("there is no exercise \"{}\". Choose from {} to {}",
                                         number, all.front().number, all.back().number));
        }
    }
    std::erase_if(all, [&](const Entry& entry) {
        return !numbers.empty() && !std::ranges::contains(numbers, entry.number);
    });
    return all;
}

} // namespace

Exercise::Exercise(std::string number, std::string title, Lesson answer) {
    exercises().push_back({std::move(number), std::move(title), answer});
}

int run_exercises(int argc, const char* const* argv, Practice practise) {
    return exit_status_of(argv[0], [&](const std::string& program) {
        Options options;
        std::size_t problems = 0;
        bool with_answers = false;
        options.group("Practice");
        options.count("--practice", problems, 1, 1000, "set N problems for pencil and paper");
        options.flag("--answers", with_answers, "work those problems, step by step");
        OutputOptions output(argc, argv);
        output.add_to(options);
        const Usage usage{
            program,
            "Answers the exercises of chapter 3: those named, or all of them. To have an answer of "
            "your own marked, give it to the section's program with --check.",
            " [3.1 ... 3.10]",
            {{"", "all ten"},
             {"--practice 12", "a small problem of every kind"},
             {"3.3 3.5 --format png --lang zh", "two of them, with figures for Chinese notes"}}};
        const std::optional<CommandLine> line = parse_command_line(usage, options, argc, argv);
        if (!line) {
            return;
        }
        if (problems > 0 ? !line->operands.empty() : with_answers) {
            throw InputError(
                "--answers goes with --practice N, and that takes no exercise's number");
        }
        if (problems > 0) {
            deliver(output,
                    [&](Report& report) { practise(report, problems, with_answers, output.seed); });
            return;
        }
        const std::vector<Entry> chosen = chosen_exercises(line->operands);
        deliver(output, [&](Report& report) {
            for (const Entry& exercise : chosen) {
                report.title(fmt::format("Exercise {}: {}", exercise.number, exercise.title));
                report.name_figures("ex" + exercise.number + "-");
                exercise.answer(report, output.seed);
            }
        });
    });
}

} // namespace melon
