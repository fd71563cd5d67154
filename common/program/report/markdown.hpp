#pragma once

#include <melon/figure/render.hpp>
#include <melon/program/report/report.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace melon {

struct DrawnFigure {
    std::size_t follows; ///< so many of the report's blocks
    std::string drawn;   ///< what render() returned
};

/// The whole report as GitHub's Markdown, in which a table's words stay words. Each figure ends the
/// step that planned it, and is linked as seen from `file`.
std::string as_markdown_page(const Report& report, const std::vector<std::string>& command,
                             const std::vector<DrawnFigure>& figures, Format format,
                             const std::filesystem::path& file);

} // namespace melon
