#include <melon/base/output_file.hpp>
#include <melon/figure/render.hpp>
#include <melon/figure/scene/captions.hpp>

#include <fmt/format.h>
#include <sys/file.h>

#include <fcntl.h>
#include <fstream>
#include <map>
#include <sstream>
#include <unistd.h>

namespace melon {
namespace {

constexpr std::string_view gallery_mark = "<!-- melon gallery: written anew by every run -->\n";

/// The file's text if it starts with the mark, and otherwise nothing.
std::string marked_text(const std::filesystem::path& file, std::string_view mark) {
    std::ifstream in(file, std::ios::binary);
    std::string start(mark.size(), '\0');
    if (!in.read(start.data(), std::ssize(start)) || start != mark) {
        return "";
    }
    std::ostringstream rest;
    rest << in.rdbuf();
    return start + rest.str();
}

/// Makes programs take turns, so that the last to write the gallery has seen every figure.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder)
        : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
        flock(descriptor_, LOCK_EX);
    }
    ~FolderLock() { close(descriptor_); }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int descriptor_;
};

/// A key by which ex3.2 comes before ex3.10.
std::string in_natural_order(const std::string& name) {
    std::string key;
    for (std::size_t k = 0; k < name.size();) {
        const std::size_t digits =
            std::min(name.find_first_not_of("0123456789", k), name.size()) - k;
        key += digits == 0 ? name.substr(k, 1) : fmt::format("{:0>8}", name.substr(k, digits));
        k += std::max<std::size_t>(digits, 1);
    }
    return key + name;
}

} // namespace

void write_gallery(const std::filesystem::path& folder) {
    const FolderLock lock(folder);
    const std::filesystem::path gallery = folder / "figures.md";
    if (!is_directory(folder) || (exists(gallery) && marked_text(gallery, gallery_mark).empty())) {
        return;
    }
    std::map<std::string, std::string> entries;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        std::error_code unreadable;
        const bool may_be_caption =
            file.path().extension() == ".md" && file.is_regular_file(unreadable);
        const std::string caption = may_be_caption ? marked_text(file, drawing::caption_mark) : "";
        if (const std::size_t body = caption.find('\n'); body != std::string::npos) {
            const std::string name = file.path().stem().string();
            entries[in_natural_order(name)] =
                "\n## " + drawing::as_markdown(name) + caption.substr(body);
        }
    }
    write_file(gallery, [&](std::ostream& out) {
        out << gallery_mark << "\n# Figures (插图)\n";
        for (const auto& [key, entry] : entries) {
            out << entry;
        }
    });
}

} // namespace melon
