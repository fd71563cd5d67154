#include <melon/harness/places.hpp>
#include <melon/typeset/formulas.hpp>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace melon::verify {
namespace {

/// A line for each line of the file. Code becomes empty lines.
std::vector<std::string> prose_of(const std::string& file) {
    const char* const copies = std::getenv("MELON_PAGES");
    const bool is_copied = copies != nullptr && exists(std::filesystem::path(copies) / file);
    std::istringstream source(read_file((is_copied ? copies : project_root()) / file));
    std::vector<std::string> lines;
    for (std::string line; std::getline(source, line);) {
        if (!file.ends_with(".md")) {
            line = line.starts_with("/// ") ? line.substr(4) : "";
        }
        lines.push_back(line);
    }
    return lines;
}

} // namespace

std::vector<Formula> formulas_in(const std::string& file) {
    const std::vector<std::string> lines = prose_of(file);
    std::vector<Formula> formulas;
    std::string words;
    bool in_steps = false;
    for (std::size_t k = 0; k < lines.size(); ++k) {
        std::string line = lines[k];
        const std::string place = fmt::format("{}:{}", file, k + 1);
        in_steps = line.starts_with("@steps") || (in_steps && !line.empty());
        if (in_steps && !line.starts_with(' ')) {
            const std::size_t start = line.find('$') + 1;
            const std::size_t end = line.find('$', start);
            words += " " + boost::trim_copy(line.substr(end + 1));
            formulas.push_back(
                {place, line.substr(start, end - start), std::exchange(words, ""), true});
        } else if (line.starts_with("$$")) {
            while (!line.ends_with("$$")) {
                line += " " + lines.at(++k);
            }
            formulas.push_back({place, line.substr(2, line.size() - 4), std::exchange(words, "")});
        } else if (line.contains("$$")) {
            throw std::runtime_error(place + ": a displayed formula must start its line");
        } else {
            (in_steps ? formulas.back().words : words) += " " + boost::trim_copy(line);
        }
    }
    return formulas;
}

} // namespace melon::verify
