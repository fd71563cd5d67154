#include "page.hpp"

#include <melon/base/text.hpp>
#include <melon/harness/places.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <map>
#include <utility>

namespace melon::verify {
namespace {

std::string escaped(std::string text) {
    boost::replace_all(text, "&", "&amp;");
    boost::replace_all(text, "<", "&lt;");
    boost::replace_all(text, "\"", "&quot;");
    return text;
}

std::string field(const Record& record, const char* key) {
    return escaped(record.at(key).get<std::string>());
}

/// The book's page for a folder of checks, whose executable gives each check's id: check-3.3-7.
std::string page_of_checks(const Record& check) {
    const std::string id = field(check, "id");
    const std::size_t start = id.find('-') + 1;
    return id.substr(start, id.rfind('-') - start) + "-checks.html";
}

/// It leads nowhere until the book has been woven from this run. See docs/book/weaver/overview.lua.
std::string book_link(const std::string& address, const std::string& html) {
    return fmt::format(R"(<a data-book="{}">{}</a>)", address, html);
}

std::string tally(const std::vector<Record>& checks) {
    const auto passed = std::ranges::count_if(
        checks, [](const Record& check) { return check.at("passed").get<bool>(); });
    const bool all = std::cmp_equal(passed, checks.size());
    return fmt::format(R"(<span class="{}">{} {} of {}</span>)", all ? "pass" : "fail",
                       all ? "✓" : "✗", passed, checks.size());
}

/// All that it takes to mend the fault is here, as there may be no book.
std::string failure(const Record& check) {
    std::string html =
        book_link(page_of_checks(check) + "#" + field(check, "id"), field(check, "name"));
    for (const std::string message : check.at("failures")) {
        html += "<pre>" + escaped(message) + "</pre>";
    }
    for (const Record& figure : check.at("figures")) {
        html += fmt::format(R"(<p><a href="{}">{}</a></p>)", field(figure, "file"),
                            field(figure, "title"));
    }
    return html;
}

std::string failures_part(const Evidence& evidence) {
    if (evidence.passed()) {
        return "";
    }
    std::string html = "<h2 id=\"failures\">Failures</h2>\n";
    for (const std::string& fault : evidence.faults) {
        html += fmt::format("<p class=\"failure\">{}</p>\n", escaped(fault));
    }
    for (const Record& check : evidence.failures()) {
        html += fmt::format("<div class=\"failure\">{}</div>\n", failure(check));
    }
    return html;
}

std::string equation_item(const Equation& equation, const Evidence& evidence) {
    const std::vector<Record> checks = evidence.checks_of(equation);
    const std::string number = escaped(equation.number);
    const char* const unchecked =
        evidence.not_run.empty() ? R"(<span class="fail">no check</span>)" : "<span>not run</span>";
    return fmt::format(
        "<li id=\"eq-{}\">{}</li>\n", number,
        book_link(fmt::format("{}.html#checks-{}", escaped(equation.section()), number),
                  fmt::format("({}) {}", number, checks.empty() ? unchecked : tally(checks))));
}

std::string equations_part(const Evidence& evidence) {
    std::map<std::string, std::string> sections;
    for (const Equation& equation : evidence.equations) {
        sections[equation.section()] += equation_item(equation, evidence);
    }
    std::string html = R"(<h2 id="equations">Equations</h2>
<p>Beside each equation is how many of its checks have passed.</p>
)";
    for (const auto& [section, items] : sections) {
        html += fmt::format("<h3>Section {}</h3>\n<ul>\n{}</ul>\n", escaped(section), items);
    }
    return html;
}

std::string folders_part(const Evidence& evidence) {
    std::map<std::string, std::vector<Record>> folders;
    for (const Record& check : evidence.checks) {
        const std::filesystem::path file = field(check, "file");
        folders[file.parent_path().filename()].push_back(check);
    }
    std::string items;
    for (const auto& [folder, checks] : folders) {
        items += fmt::format("<li>{}</li>\n", book_link(page_of_checks(checks.front()),
                                                        folder + " " + tally(checks)));
    }
    return fmt::format("<h2 id=\"checks\">Folders of checks</h2>\n<ul>\n{}</ul>\n", items);
}

} // namespace

std::string page_of(const Evidence& evidence) {
    const std::string partial =
        evidence.not_run.empty()
            ? ""
            : fmt::format("<p>Left out, wholly or in part: {}.</p>",
                          escaped(listed(evidence.not_run, evidence.not_run.size())));
    return fmt::format(
        R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>melon: verification report</title>
<style>
{}</style>
<h1>Verification report</h1>
<p class="verdict {}"><strong>{}.</strong> {}</p>{}
<p class="aside">{:%Y-%m-%d %H:%M} UTC</p>
<p>{}</p>
<p class="unwoven">The book does not show this run yet. <code>chapters/run</code> weaves it in. Until then, the measurements are in <a href="checks.json">checks.json</a>.</p>
{}{}{}</html>
)",
        read_file(project_root() / "verify/report/style.css"), evidence.passed() ? "pass" : "fail",
        evidence.passed() ? "Passed" : "Failed", summary_of(evidence), partial,
        fmt::gmtime(std::time(nullptr)),
        book_link("index.html",
                  "The book shows each check with its measurements, figures and code."),
        failures_part(evidence), equations_part(evidence), folders_part(evidence));
}

} // namespace melon::verify
