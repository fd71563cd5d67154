#include <melon/table/cells/words.hpp>
#include <melon/table/formats/arff.hpp>
#include <melon/table/formats/document.hpp>
#include <melon/table/formats/libsvm.hpp>
#include <melon/table/formats/workbook.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

namespace melon::table {
namespace {

Separator separator_named(const std::string& name) {
    if (is_among(name, words("tab", "\\t"))) {
        return {'\t'};
    }
    if (is_among(name, words("space"))) {
        return {' '};
    }
    for (const std::string_view wide : {"，", "；", "、", "："}) {
        if (name == wide) {
            return {'\x1F', wide};
        }
    }
    if (name.size() != 1 || is_digit(name[0]) || name.find_first_of("\"\r\n.-") == 0) {
        refuse("`separator`", fmt::format("{} cannot separate cells. Give one character such as "
                                          "';', or the word tab or space",
                                          cited(name)));
    }
    return {name[0]};
}

Document read_format(const DataRequest& request, std::span<const std::string> expected) {
    Source source(request.source, request.encoding);
    if (source.is_archive()) {
        return read_workbook(source, request, expected);
    }
    if (request.sheet) {
        refuse(source.name(), fmt::format("it is no workbook, so it has no sheet {}. Leave out the "
                                          "option that names the sheet",
                                          cited(*request.sheet)));
    }
    if (is_arff(source)) {
        return read_arff(source);
    }
    if (!request.separator && is_libsvm(source)) {
        return read_libsvm(source, expected);
    }
    const std::optional<Separator> separator =
        request.separator ? std::optional(separator_named(*request.separator)) : std::nullopt;
    Layout layout = find_layout(source, take_sample(source, separator), request.header, expected);
    layout.decimal_mark = request.decimal_mark;
    layout.separator_is_guessed = !separator;
    return {std::move(source), std::move(layout)};
}

} // namespace

Document open_document(const DataRequest& request, std::span<const std::string> expected) {
    Document document = read_format(request, expected);
    if (request.missing_marks) {
        document.layout.missing = MissingMarks(*request.missing_marks);
    }
    return document;
}

} // namespace melon::table
