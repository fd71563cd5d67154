#pragma once

#include <string>
#include <vector>

namespace melon::verify {

struct FencedBlock {
    std::string language;
    std::string text;
};

/// The code that a Markdown file shows, or the /// lines of a derivation.
struct Page {
    std::string file;
    std::vector<FencedBlock> blocks = {};
    std::vector<std::string> spans = {}; ///< between backticks, in prose and tables

    /// The first block in that language. Throws if there is none.
    std::string block(const std::string& language) const;
    /// Those of the sh blocks in order, then the spans that read like one.
    std::vector<std::string> commands() const;
};

Page parse_page(const std::string& file, const std::string& text);
Page read_page(const std::string& file);

/// The READMEs, the manual and the sources of the book.
const std::vector<Page>& all_pages();

/// Whether it needs only the programs and an empty folder, and not the checkout.
bool runs_anywhere(const std::string& command);

std::vector<std::string> lines_of(const std::string& text);

} // namespace melon::verify
