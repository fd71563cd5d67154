#include <melon/base/input_error.hpp>
#include <melon/base/output_file.hpp>
#include <melon/base/progress.hpp>
#include <melon/base/text.hpp>
#include <melon/design/parallel.hpp>
#include <melon/program/output.hpp>
#include <melon/program/report/advice.hpp>
#include <melon/program/report/markdown.hpp>
#include <melon/program/report/steps_json.hpp>
#include <melon/program/report/terminal.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <csignal>
#include <iostream>
#include <system_error>
#include <unistd.h>

namespace melon {
namespace {

using Plans = std::vector<Report::PlannedFigure>;

std::pair<unsigned, unsigned> parse_size(const std::string& typed) {
    const std::size_t cross = typed.find_first_of("xX");
    if (cross == std::string::npos) {
        throw InputError(fmt::format("expected a size such as 1280x720, not \"{}\"", typed));
    }
    const auto side = [](const std::string& digits) {
        return static_cast<unsigned>(parse_count(digits, 10, 8000));
    };
    return {side(typed.substr(0, cross)), side(typed.substr(cross + 1))};
}

void require_folder(const std::filesystem::path& folder) {
    std::filesystem::path nearest = std::filesystem::absolute(folder);
    std::error_code absent;
    while (!std::filesystem::exists(nearest, absent)) {
        nearest = nearest.parent_path();
    }
    if (!std::filesystem::is_directory(nearest) || access(nearest.c_str(), W_OK | X_OK) != 0) {
        throw InputError(fmt::format("cannot write figures into {}. Name a writable folder with "
                                     "--out, or give --no-figures",
                                     folder.string()));
    }
}

/// --figure takes a name with or without its prefix.
Plans wanted(const Plans& planned, const OutputOptions& output) {
    Plans chosen;
    std::vector<std::string> names;
    for (const Report::PlannedFigure& plan : planned) {
        const std::string& file = plan.name;
        names.push_back(file.substr(file.find('-') + 1));
        if (!output.figure || *output.figure == file || *output.figure == names.back()) {
            chosen.push_back(plan);
        }
    }
    if (output.figure && chosen.empty()) {
        throw InputError(fmt::format("--figure: this run has no figure \"{}\". Choose from {}",
                                     *output.figure, fmt::join(names, ", ")));
    }
    return output.no_figures ? Plans() : chosen;
}

struct Drawings {
    std::vector<std::string> pictures = {}; ///< their paths, or for Format::text themselves
    std::vector<std::string> sliders = {};  ///< the names of the figures that have one
};

Drawings draw(const Plans& figures, const OutputOptions& output) {
    const Rendering& rendering = output.rendering;
    Drawings drawn{std::vector<std::string>(figures.size()),
                   std::vector<std::string>(figures.size())};
    Progress progress("figures", figures.size());
    parallel_for(figures.size(), [&](std::size_t k) {
        const Figure figure = figures[k].make();
        drawn.pictures[k] = render(figure, figures[k].name, rendering);
        drawn.sliders[k] = figure.slider ? figures[k].name : "";
        if (figure.slider && output.frames) {
            render_frames(figure, figures[k].name, rendering);
        }
        progress.advance();
    });
    std::erase(drawn.sliders, "");
    if (!figures.empty() && rendering.format != Format::text) {
        write_gallery(rendering.folder);
    }
    return drawn;
}

std::string announcement(const Drawings& drawn, const OutputOptions& output) {
    std::vector<block::Any> blocks{block::Step{"figures", "Figures"}};
    if (output.rendering.format == Format::text) {
        return fmt::format("\n{}\n{}", for_terminal(blocks), fmt::join(drawn.pictures, "\n"));
    }
    std::vector<std::string> files;
    files.reserve(drawn.pictures.size());
    for (const std::string& path : drawn.pictures) {
        files.push_back(std::filesystem::path(path).filename().string());
    }
    blocks.emplace_back(block::Paragraph{
        fmt::format("In {}: {}. Each has its gnuplot script beside it, and figures.md shows "
                    "them all with their captions.",
                    output.rendering.folder.string(), listed(files, files.size()))});
    if (!drawn.sliders.empty()) {
        const std::string names = listed(drawn.sliders, drawn.sliders.size());
        blocks.emplace_back(block::Paragraph{
            output.frames
                ? fmt::format("The frames of each slider are in a folder there: {}.", names)
                : fmt::format("With a slider, whose frames --frames draws: {}.", names)});
    } else if (output.frames) {
        blocks.emplace_back(block::Paragraph{"None of them has a slider, so there are no frames."});
    }
    return "\n" + for_terminal(blocks);
}

void write_markdown(const std::string& file, const OutputOptions& output, const Report& report,
                    const Plans& planned, const std::vector<std::string>& drawn) {
    std::vector<DrawnFigure> figures;
    for (std::size_t k = 0; k < drawn.size(); ++k) {
        figures.push_back({planned[k].follows, drawn[k]});
    }
    write_file(file,
               as_markdown_page(report, output.command, figures, output.rendering.format, file));
}

void complain(std::string_view lead, std::string_view words) {
    std::cerr << lead << ": " << printable(words) << '\n';
}

/// A reader who closes the pipe, as `head` does, has seen enough; any other failure is one.
void flush_output() {
    if (!std::cout.flush() && errno != EPIPE) {
        throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
    std::cout.clear();
}

} // namespace

OutputOptions::OutputOptions(int argc, const char* const* argv) : command(argv, argv + argc) {
    command.front() = std::filesystem::path(command.front()).filename();
}

void OutputOptions::add_to(Options& options) {
    options.group("Figures");
    options.add(
        {"--out", "DIR", "where figures go (default: figures)",
         [this](const std::string& typed) { rendering.folder = typed.empty() ? "." : typed; }});
    options.choice<Format>(
        "--format", rendering.format,
        {{"svg", Format::svg}, {"png", Format::png}, {"pdf", Format::pdf}, {"text", Format::text}},
        "text draws in the terminal");
    options.choice<Language>("--lang", rendering.language,
                             {{"en", Language::en}, {"zh", Language::zh}},
                             "the language of figures and captions");
    options.text("--figure", "NAME", figure, "draw this figure only");
    options.add({"--size", "WxH", "in pixels, or for text in characters",
                 [this](const std::string& typed) { rendering.size = parse_size(typed); }});
    options.add({"--font-size", "N", "in pixels", [this](const std::string& typed) {
                     rendering.font_size = parse_number(typed, Range::positive);
                 }});
    options.flag("--frames", frames, "also draw every frame of a figure that has a slider");
    options.flag("--no-figures", no_figures, "draw nothing; gnuplot is then not needed");
    options.group("General");
    options.count(
        "--seed", seed, 0, Options::unlimited,
        fmt::format("for folds, resampling and random codes (default: {})", default_seed));
    options.text("--report", "FILE.md", markdown,
                 "also write the whole run as Markdown, with its tables, figures and command line");
    options.text("--steps", "FILE", steps,
                 "also write the report's steps, with their sentences and tables, as JSON");
}

void deliver(const OutputOptions& output, const std::function<void(Report&)>& work,
             const std::function<void()>& save) {
    const bool in_terminal = output.rendering.format == Format::text;
    if (!output.no_figures && in_terminal && output.json) {
        throw InputError("--format text and --json both need standard output. Drop one of them");
    }
    if (output.frames && (output.no_figures || in_terminal)) {
        throw InputError("--frames writes pictures, so it cannot go with --no-figures or "
                         "--format text. Drop one of them");
    }
    if (!output.no_figures && !in_terminal) {
        require_folder(output.rendering.folder);
    }

    for (const std::optional<std::string>& file : {output.steps, output.markdown}) {
        if (file) {
            claim_output(*file);
        }
    }

    Report report;
    work(report);
    const Plans figures = wanted(report.figures(), output);
    if (output.json && standard_output_is_claimed()) {
        throw InputError("--json and another option both need standard output. Save to a file");
    }
    std::ostream& for_reader = standard_output_is_claimed() ? std::cerr : std::cout;
    if (save) {
        save();
    }
    if (output.steps) {
        write_file(*output.steps,
                   [&](std::ostream& out) { out << steps_as_json(report.blocks()) << '\n'; });
    }
    flush_output();
    if (!output.json) {
        for_reader << for_terminal(report.blocks());
        flush_output();
    }

    Drawings drawn;
    try {
        drawn = draw(figures, output);
    } catch (const GnuplotMissing& missing) {
        report.warn(missing.what() + std::string(", or pass --no-figures"));
    }
    if (output.markdown) {
        write_markdown(*output.markdown, output, report, figures, drawn.pictures);
    }
    if (output.json) {
        report.record("figures", drawn.pictures);
        report.record("notes", report.notes());
        report.record("warnings", report.warnings());
        std::cout << report.recorded() << '\n';
    } else if (!drawn.pictures.empty()) {
        for_reader << announcement(drawn, output);
    }
    flush_output();
    for (const std::string& warning : report.warnings()) {
        complain("warning", warning);
    }
}

int exit_status_of(const char* program_path, const std::function<void(const std::string&)>& body) {
    const std::string program = std::filesystem::path(program_path).filename().string();
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    if (isatty(STDERR_FILENO) != 0) {
        Progress::show();
    }
    try {
        const SerialBlas serial_blas;
        reserve_blas_buffers();
        body(program);
        flush_output();
        return 0;
    } catch (const InputError& error) {
        complain(program, with_options(error.what()));
        return 2;
    } catch (const std::bad_alloc&) {
        complain(program, "this problem is past the memory limit here. Use fewer rows or columns");
        return 2;
    } catch (const std::exception& error) {
        complain(program, error.what());
        return 1;
    }
}

} // namespace melon
