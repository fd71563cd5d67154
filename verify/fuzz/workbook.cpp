// An input is the XML of a workbook's parts, with a form feed after each. They are zipped here, since
// changed bytes would never pass the archive's checksums.

#include "trial.hpp"

#include <array>
#include <sstream>
#include <zip.h>

namespace {

std::string link_to(const std::string& kind, const std::string& part) {
    return R"(<Relationship Id=")" + kind + R"(" Type="/)" + kind + R"(" Target=")" + part +
           R"("/>)";
}

std::string zipped(const std::vector<std::pair<std::string, std::string>>& parts) {
    zip_source_t* const memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_t* const archive = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
    zip_source_keep(memory);
    for (const auto& [name, text] : parts) {
        const zip_int64_t index = zip_file_add(
            archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
        zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0);
    }
    zip_stat_t whole;
    require(zip_close(archive) == 0 && zip_source_stat(memory, &whole) == 0 &&
                zip_source_open(memory) == 0,
            "the parts can be zipped");
    std::string bytes(whole.size, '\0');
    zip_source_read(memory, bytes.data(), bytes.size());
    zip_source_close(memory);
    zip_source_free(memory);
    return bytes;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    std::vector<std::pair<std::string, std::string>> parts{
        {"_rels/.rels", link_to("officeDocument", "book.xml")},
        {"_rels/book.xml.rels", "<r>" + link_to("worksheet", "sheet") +
                                    link_to("sharedStrings", "strings") +
                                    link_to("styles", "styles") + "</r>"}};
    std::istringstream input(std::string(bytes, bytes + size));
    for (const char* name : std::array{"sheet", "strings", "styles", "book.xml"}) {
        std::string text;
        std::getline(input, text, '\f');
        parts.emplace_back(name, "<r>" + text + "</r>");
    }
    try_table(zipped(parts));
    return 0;
}
