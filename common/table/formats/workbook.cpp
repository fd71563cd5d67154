#include <melon/table/cells/spelling.hpp>
#include <melon/table/formats/sheet.hpp>
#include <melon/table/formats/workbook.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

namespace melon::table {
namespace {

struct Link {
    std::string kind; ///< "worksheet", "styles", ...
    std::string part;
};

/// The parts that a part refers to, by their identifiers. "" is the package itself.
std::map<std::string, Link> links_of(Package& package, const std::filesystem::path& part) {
    const std::filesystem::path folder = part.parent_path();
    const std::string list = (folder / "_rels" / part.filename()).string() + ".rels";
    std::map<std::string, Link> links;
    if (package.has(list)) {
        package.read(list, {[&](const Tag& tag) {
                         const std::string_view type = tag["Type"];
                         links[std::string(tag["Id"])] = {
                             std::string(type.substr(type.rfind('/') + 1)),
                             (folder / tag["Target"]).lexically_normal().relative_path().string()};
                     }});
    }
    return links;
}

class Workbook {
public:
    explicit Workbook(const Source& source) : source_(&source), package_(source) {
        for (const auto& [id, link] : links_of(package_, "")) {
            if (link.kind == "officeDocument" && link.part.ends_with(".xml")) {
                read_contents(link.part);
                break;
            }
        }
        if (names_.empty()) {
            refuse(source.name(), "this zip archive is no .xlsx workbook. Unpack it first; or, if "
                                  "it is an .ods or .xlsb file, save it as .xlsx or CSV UTF-8");
        }
    }

    const std::vector<std::string>& names() const { return names_; }
    bool is_hidden(std::size_t k) const { return is_hidden_[k]; }
    Sheet read(std::size_t k) { return read_sheet(*source_, package_, parts_[k], shared_); }

private:
    void read_contents(const std::string& part) {
        std::map<std::string, Link> links = links_of(package_, part);
        package_.read(part, {[&](const Tag& tag) {
                          if (tag.name() == "sheet") {
                              names_.emplace_back(tag["name"]);
                              parts_.push_back(links[std::string(tag["id"])].part);
                              is_hidden_.push_back(tag["state"].ends_with("idden"));
                          } else if (tag["date1904"] == "1" || tag["date1904"] == "true") {
                              shared_.counts_from_1904 = true;
                          }
                      }});
        for (const auto& [id, link] : links) {
            if (link.kind == "sharedStrings" && package_.has(link.part)) {
                shared_.read_strings(package_, link.part);
            } else if (link.kind == "styles" && package_.has(link.part)) {
                shared_.read_styles(package_, link.part);
            }
        }
    }

    const Source* source_;
    Package package_;
    SharedParts shared_;
    std::vector<std::string> names_;
    std::vector<std::string> parts_;
    std::vector<bool> is_hidden_;
};

std::size_t find_sheet(const Source& source, const Workbook& book, const std::string& typed) {
    const std::optional<std::size_t> found = find_name_or_number(book.names(), typed, "");
    if (!found) {
        refuse(source.name(), fmt::format("it has no sheet {}. Choose among {}", cited(typed),
                                          cited(book.names())));
    }
    return *found;
}

/// A table has two rows of several cells. Failing that, one column of rows to predict will do.
std::size_t first_table(Workbook& book, std::optional<Sheet>& sheet) {
    std::size_t chosen = 0;
    for (std::size_t k = 0; k < book.names().size(); ++k) {
        if (book.is_hidden(k)) {
            continue;
        }
        Sheet next = book.read(k);
        const bool is_table = next.rows_of_several_cells >= 2;
        if (is_table || (!sheet && next.width > 0)) {
            chosen = k;
            sheet = std::move(next);
        }
        if (is_table) {
            break;
        }
    }
    return chosen;
}

} // namespace

Document read_workbook(const Source& source, const DataRequest& request,
                       std::span<const std::string> expected) {
    Workbook book(source);
    std::optional<Sheet> sheet;
    const std::size_t k =
        request.sheet ? find_sheet(source, book, *request.sheet) : first_table(book, sheet);
    if (!sheet) {
        sheet = book.read(k);
    }
    Layout layout =
        find_layout(sheet->cells, take_sample(sheet->cells, Separator{.least_cells = sheet->width}),
                    request.header, expected);
    layout.decimal_mark = '.';
    if (book.names().size() > 1) {
        layout.notes.push_back(
            fmt::format("The table is the sheet {} of {}, whose sheets are {}. {} chooses another.",
                        cited(book.names()[k]), source.name(), cited(book.names()),
                        expected.empty() ? "`sheet`" : "`sheet_to_predict`"));
    }
    return {std::move(sheet->cells), std::move(layout)};
}

} // namespace melon::table
