#include <melon/figure/render.hpp>
#include <melon/figure/script/gnuplot.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <memory>
#include <ranges>
#include <spawn.h>
#include <system_error>
#include <unistd.h>
#include <utility>

extern "C" char** environ; // NOLINT(readability-redundant-declaration): macOS does not declare it

namespace melon::drawing {
namespace {

std::string read_to_end(int descriptor) {
    std::string all;
    std::array<char, 1 << 16> piece{};
    for (ssize_t got = 0; (got = read(descriptor, piece.data(), piece.size())) != 0;) {
        if (got < 0 && errno != EINTR) {
            throw std::system_error(errno, std::generic_category(), "cannot read from gnuplot");
        }
        all.append(piece.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
    }
    return all;
}

/// The picture comes through a pipe: gnuplot says nothing when a file cannot take all of it.
class Pipe {
public:
    Pipe() {
        if (pipe(ends_.data()) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot start gnuplot");
        }
        for (const int end : ends_) {
            fcntl(end, F_SETFD, FD_CLOEXEC);
        }
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        for (const int end : ends_) {
            if (end >= 0) {
                close(end);
            }
        }
    }

    int inlet() const { return ends_[1]; }

    std::string drain() {
        close(std::exchange(ends_[1], -1));
        return read_to_end(ends_[0]);
    }

private:
    std::array<int, 2> ends_{};
};

/// A file without a name. Unlike a pipe, it never makes either side wait for the other.
class Spool {
public:
    explicit Spool(const std::string& content = {}) : file_(std::tmpfile()) {
        if (!file_ ||
            std::fwrite(content.data(), 1, content.size(), file_.get()) < content.size() ||
            std::fseek(file_.get(), 0, SEEK_SET) != 0) {
            throw std::system_error(errno, std::generic_category(),
                                    "cannot write a temporary file for gnuplot");
        }
    }

    int descriptor() const { return fileno(file_.get()); }

    std::string content() const {
        lseek(descriptor(), 0, SEEK_SET);
        return read_to_end(descriptor());
    }

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    std::unique_ptr<std::FILE, Close> file_;
};

pid_t start_gnuplot(const std::array<int, 3>& streams) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int k = 0; const int stream : streams) {
        posix_spawn_file_actions_adddup2(&actions, stream, k++);
    }
    std::string program = "gnuplot";
    std::string default_settings = "-d";
    // Unless it is named as a file, gnuplot reads its input with a system call for every byte.
    std::string script = "/dev/stdin";
    const std::array<char*, 4> arguments{program.data(), default_settings.data(), script.data(),
                                         nullptr};
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT || error == EACCES) {
        throw GnuplotMissing(
            "gnuplot is not installed, or not on the PATH. Install it (apt install "
            "gnuplot-nox, dnf install gnuplot or brew install gnuplot)");
    }
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start gnuplot");
    }
    return child;
}

} // namespace

std::string gnuplot_string(std::string words) {
    boost::replace_all(words, "\\", "\\\\");
    boost::replace_all(words, "\"", "\\\"");
    boost::replace_all(words, "\n", "\\n");
    boost::replace_all(words, "`", "\\140"); // runs a command, even between quotes
    boost::replace_all(words, "@", "\\100"); // expands a macro
    // The SVG terminal passes "&#x" on as a character reference; an invisible joiner prevents it.
    boost::replace_all(words, "&#", "&\u2060#");
    return '"' + words + '"';
}

std::string run_gnuplot(const std::string& script) {
    const Spool input(script);
    Pipe output;
    const Spool errors;
    const pid_t child = start_gnuplot({input.descriptor(), output.inlet(), errors.descriptor()});
    std::string picture = output.drain();
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (status != 0 || picture.empty()) {
        throw std::runtime_error(fmt::format("gnuplot could not draw the figure. {}",
                                             boost::trim_copy(errors.content())));
    }
    return picture;
}

std::vector<std::string> run_gnuplot_on_each(const std::vector<std::string>& scripts) {
    // No words of a figure can be taken for it: SVG escapes the brackets, and the others compress.
    constexpr std::string_view divider = "<end of a picture>\n";
    std::string all;
    for (const std::string& script : scripts) {
        all += fmt::format("{}unset output\nset print \"-\"\nprint \"{}\"\nreset\n", script,
                           divider.substr(0, divider.size() - 1));
    }
    return run_gnuplot(all) | std::views::split(divider) | std::views::take(scripts.size()) |
           std::ranges::to<std::vector<std::string>>();
}

} // namespace melon::drawing
