#include <melon/base/input_error.hpp>
#include <melon/base/output_file.hpp>

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <set>
#include <system_error>
#include <unistd.h>

namespace melon {
namespace {

namespace fs = std::filesystem;

std::set<fs::path>& inputs() {
    static std::set<fs::path> files;
    return files;
}

std::set<fs::path>& claimed() {
    static std::set<fs::path> files;
    return files;
}

bool is_standard_output(const fs::path& file) {
    std::error_code absent;
    return file == "-" || file == "/dev/stdout" || file == "/dev/fd/1" ||
           (fs::is_regular_file(file, absent) && fs::equivalent(file, "/dev/stdout", absent));
}

[[noreturn]] void refuse(const fs::path& file, std::string_view reason) {
    throw InputError(
        fmt::format("cannot write {}: {}. Choose another place", file.string(), reason));
}

[[noreturn]] void refuse_with_errno(const fs::path& file) {
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG ||
        errno == EIO) { // not the reader's doing
        throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
    }
    refuse(file, std::generic_category().message(errno));
}

void require_no_input(const fs::path& file) {
    std::error_code absent;
    for (const fs::path& input : inputs()) {
        if (fs::is_regular_file(file, absent) && fs::equivalent(file, input, absent)) {
            refuse(file, "it is an input of this run");
        }
    }
}

void write_to(const fs::path& place, const fs::path& named,
              const std::function<void(std::ostream&)>& write) {
    std::ofstream out(place, std::ios::binary);
    if (out) {
        write(out);
        out.close();
    }
    if (!out) {
        refuse_with_errno(named);
    }
}

} // namespace

void protect_input(const fs::path& file) {
    inputs().insert(file);
}

void require_writable(const fs::path& file) {
    std::error_code absent;
    require_no_input(file);
    if (fs::is_directory(file, absent)) {
        refuse(file, "it is a folder");
    }
    const fs::path nearest = fs::exists(file, absent) ? file : fs::absolute(file).parent_path();
    if (access(nearest.c_str(), W_OK) != 0) {
        refuse_with_errno(file);
    }
}

void claim_output(const fs::path& file) {
    const bool is_output = is_standard_output(file);
    if (is_output) {
        require_no_input("/dev/stdout");
    } else {
        require_writable(file);
    }
    // A pipe that is named /dev/fd/63 has no canonical path.
    std::error_code nameless;
    const fs::path place = fs::weakly_canonical(fs::absolute(file), nameless);
    const fs::path& name = nameless ? file : place;
    if (!claimed().insert(is_output ? "-" : name).second) {
        refuse(file, "another option writes it too");
    }
}

bool standard_output_is_claimed() {
    return claimed().contains("-");
}

void write_file(const fs::path& file, const std::function<void(std::ostream&)>& write) {
    if (standard_output_is_claimed() && is_standard_output(file)) {
        write(std::cout);
        return;
    }
    require_writable(file);
    const fs::file_status before = fs::status(file);
    if (fs::is_other(before)) { // a pipe or a device, which must not be replaced
        write_to(file, file, write);
        return;
    }
    static std::atomic<unsigned> drafts = 0;
    const fs::path target = fs::weakly_canonical(fs::absolute(file));
    const fs::path draft = target.parent_path() / fmt::format(".melon-{}-{}", getpid(), drafts++);
    try {
        write_to(draft, file, [&](std::ostream& out) {
            if (fs::exists(before)) {
                fs::permissions(draft, before.permissions());
            }
            write(out);
        });
        fs::rename(draft, target);
    } catch (...) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw;
    }
}

void write_file(const fs::path& file, std::string_view content) {
    write_file(file, [content](std::ostream& out) { out << content; });
}

} // namespace melon
