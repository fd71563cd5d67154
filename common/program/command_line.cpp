#include <melon/base/input_error.hpp>
#include <melon/base/text.hpp>
#include <melon/program/command_line.hpp>
#include <melon/program/report/terminal.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <iostream>

namespace melon {
namespace {

void print_entry(const std::string& head, const std::string& explanation) {
    constexpr std::size_t margin = 26;
    std::string start = "  " + head;
    if (display_width(start) + 2 > margin) {
        std::cout << std::exchange(start, "") << '\n';
    }
    for (const std::string& line : wrapped(explanation, terminal_width - margin)) {
        std::cout << fmt::format("{:{}}{}\n", std::exchange(start, ""), margin, line);
    }
}

/// CLI11's own help neither wraps nor measures Chinese text.
void print_help(const Usage& usage, const Options& options) {
    std::cout << fmt::format("Usage: {} [OPTIONS]{}\n\n", usage.program, usage.operands);
    std::cout << for_terminal(
        {block::Paragraph{usage.summary + " Where choices are listed, the first is the default."}});
    std::string group;
    for (const Options::Option& option : options.all()) {
        if (option.group != std::exchange(group, option.group)) {
            std::cout << '\n' << group << ":\n";
        }
        print_entry(option.name + " " + option.placeholder, option.help);
    }
    print_entry("--help, --version", "show this, or melon's version");
    std::cout << "\nExamples:\n";
    for (const auto& [arguments, purpose] : usage.examples) {
        std::cout << "  # " << purpose << '\n';
        const auto lines = wrapped(usage.program + " " + arguments, terminal_width - 8);
        std::cout << fmt::format("  {}\n", fmt::join(lines, " \\\n      "));
    }
}

void declare(CLI::App& app, const Options::Option& option, CommandLine& line) {
    const auto set = [&option, &line](const std::string& typed) {
        try {
            option.set(typed);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", option.name, error.what()));
        }
        if (!line.given.insert(option.name).second && !option.repeatable) {
            throw InputError(option.name + " is given twice. Give it once");
        }
    };
    if (option.placeholder.empty()) {
        app.add_flag_callback(option.name, [set] { set(""); });
    } else {
        app.add_option(option.name)
            ->expected(1)
            ->take_all()
            ->type_name(option.placeholder)
            ->each(set);
    }
}

} // namespace

std::optional<CommandLine> parse_command_line(const Usage& usage, const Options& options, int argc,
                                              const char* const* argv) {
    CommandLine line;
    CLI::App app(usage.summary, usage.program);
    app.set_version_flag("--version", MELON_VERSION);
    for (const Options::Option& option : options.all()) {
        declare(app, option, line);
    }
    if (!usage.operands.empty()) {
        app.add_option("operands", line.operands);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        print_help(usage, options);
        return std::nullopt;
    } catch (const CLI::CallForVersion&) {
        std::cout << "melon " MELON_VERSION "\n";
        return std::nullopt;
    } catch (const CLI::ExtrasError&) {
        const std::string stray = app.remaining().front();
        throw InputError(
            stray.starts_with('-')
                ? fmt::format("there is no option {}. --help lists them", stray)
                : fmt::format("\"{}\" follows no option. Name a table with --data, and "
                              "write a list as a,b without spaces",
                              stray));
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}. See --help", error.what()));
    }
    return line;
}

} // namespace melon
