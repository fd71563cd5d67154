// A random table, saved in a random mixture of the accepted forms, must read back as it was made.

#include "tables.hpp"

#include <melon/design/random.hpp>

#include <cmath>

namespace melon::verify {
namespace {

template <class Item>
Item any_of(Random& random, const std::vector<Item>& items) {
    return items[random.below(items.size())];
}

bool sometimes(Random& random) {
    return random.below(3) == 0;
}

struct Form {
    std::string separator;
    std::string line_end;
    bool decimal_comma, quote_all, padded, trailing, blank_rows, titled, hinted, marked, headed,
        numbered;

    explicit Form(Random& random)
        : separator(any_of<std::string>(random, {",", ";", "\t", " ", "，", "|"})),
          line_end(any_of<std::string>(random, {"\n", "\r\n", "\r"})),
          decimal_comma((separator == ";" || separator == "\t") && sometimes(random)),
          quote_all(sometimes(random)), padded(sometimes(random)), trailing(sometimes(random)),
          blank_rows(sometimes(random)), titled(sometimes(random)),
          hinted(separator.size() == 1 && sometimes(random)), marked(sometimes(random)),
          headed(!sometimes(random)), numbered(headed && sometimes(random)) {}

    std::string cell(const std::string& text) const {
        std::string quoted = "\"";
        for (const char c : text) {
            const std::size_t times = c == '"' ? 2 : 1;
            quoted += c == '\n' ? line_end : std::string(times, c);
        }
        const bool must =
            text.contains(separator) || text.find_first_of("\"\n") != std::string::npos;
        const std::string padding = padded ? "  " : "";
        return padding + (must || quote_all ? quoted + '"' : text) + padding;
    }

    std::string line(const std::vector<std::string>& cells) const {
        std::string text;
        for (const std::string& one : cells) {
            text += cell(one) + (trailing || &one != &cells.back() ? separator : "");
        }
        return text + line_end;
    }

    /// Hundredths, as a program or a spreadsheet shows them.
    std::string number(long hundredths, arma::uword style) const {
        const long size = std::abs(hundredths);
        const std::string sign = hundredths < 0 ? "-" : "";
        const std::string plain = fmt::format("{}.{:02}", size / 100, size % 100);
        const std::string grouped =
            fmt::format("{}.{:02}", fmt::group_digits(size / 100), size % 100);
        const std::vector<std::string> styles{sign + plain,
                                              sign + grouped,
                                              sign + "€" + grouped,
                                              fmt::format("{}%", hundredths),
                                              hundredths < 0 ? "(" + plain + ")" : "+" + plain,
                                              fmt::format("{}e-02", hundredths)};
        std::string text = styles[style % styles.size()];
        for (char& c : text) {
            if (decimal_comma && (c == '.' || c == ',')) {
                c = c == '.' ? ',' : '.';
            }
        }
        return text;
    }
};

/// Numeric columns, a text column and the class.
struct MadeTable {
    arma::mat hundredths;
    std::vector<std::string> texts;
    std::vector<std::string> classes;
    std::vector<std::string> names;

    explicit MadeTable(Random& random)
        : hundredths(arma::round(1e5 * random.normal(4 + random.below(12), 1 + random.below(4)))) {
        for (arma::uword i = 0; i < hundredths.n_rows; ++i) {
            // Each comes twice, or they would be names.
            texts.push_back(
                i % 2 == 1 ? texts.back()
                           : any_of<std::string>(random, {"oak", "red pine", "青绿", "a,b", "a;b",
                                                          "好，甜", "5\" pipe", "two\nlines"}));
            classes.emplace_back(i % 2 == 0 ? "是" : "no");
        }
        for (arma::uword j = 0; j < hundredths.n_cols + 2; ++j) {
            names.push_back(
                fmt::format("{}{}", any_of<std::string>(random, {"size", "密度", "net mass "}), j));
        }
    }

    std::string saved(const Form& form, Random& random) const {
        std::string text = form.marked ? "\uFEFF" : "";
        text += form.hinted ? "sep=" + form.separator + form.line_end : "";
        text += form.titled ? "Harvest" + form.line_end + form.line({"西瓜"}) + form.line_end : "";
        const auto add = [&](std::vector<std::string> cells, const std::string& number) {
            if (form.numbered) {
                cells.insert(cells.begin(), number);
            }
            text += form.line(cells);
            if (form.blank_rows && sometimes(random)) {
                text += form.line(std::vector<std::string>(random.below(cells.size() + 1)));
            }
        };
        if (form.headed) {
            add(names, any_of<std::string>(
                           random, {"", "ID", "Unnamed: 0", "index", "No", "编号", "序号"}));
        }
        const arma::uword style = random.below(6);
        for (arma::uword i = 0; i < hundredths.n_rows; ++i) {
            std::vector<std::string> cells;
            for (arma::uword j = 0; j < hundredths.n_cols; ++j) {
                cells.push_back(form.number(std::lround(hundredths(i, j)), style + j));
            }
            cells.insert(cells.end(), {texts[i], classes[i]});
            add(cells, std::to_string(i + 1));
        }
        return text.substr(0, text.size() - (sometimes(random) ? form.line_end.size() : 0));
    }
};

void expect_same(const Dataset& data, const MadeTable& made, bool headed) {
    std::vector<std::string> names;
    for (const Attribute& attribute : data.design.attributes()) {
        names.push_back(attribute.name);
    }
    names.push_back(data.target);
    std::vector<std::string> expected = made.names;
    for (std::size_t j = 0; j < expected.size() && !headed; ++j) {
        expected[j] = fmt::format("x{}", j + 1);
    }
    expect_equal("names", names, expected);

    const arma::uword d = made.hundredths.n_cols;
    for (arma::uword j = 0; j < d; ++j) {
        expect_equal("numbers", data.design.values(j), made.hundredths.col(j) / 100);
    }
    std::vector<std::string> texts;
    std::vector<std::string> classes;
    const arma::vec codes = data.design.values(d);
    for (arma::uword i = 0; i < codes.n_elem; ++i) {
        texts.push_back(data.design.attributes()[d].levels.at(static_cast<std::size_t>(codes(i))));
        classes.push_back(data.classes.at(data.labels(i)));
    }
    expect_equal("texts", texts, made.texts);
    expect_equal("classes", classes, made.classes);
    expect_equal("warnings", data.warnings, {});
}

CHECK(invariant, "", "A table saved in any accepted form reads back the same") {
    const Scratch scratch;
    for (std::uint64_t trial = 0; trial < 600; ++trial) {
        Random random(default_seed, trial);
        const MadeTable made(random);
        const Form form(random);
        const std::string text = made.saved(form, random);
        const Context on(text);
        expect_same(load({.source = scratch.write("t.csv", text)}), made, form.headed);
    }
}

CHECK(known, "",
      "Tables as R, NumPy, pandas, Excel and Markdown write them give the same numbers") {
    for (const std::string text :
         {"\"a\" \"b\" \"y\"\n\"1\" 1.5 2 3\n\"2\" 4 5 6\n\"3\" 7 8 9\n",
          "\"\",\"a\",\"b\",\"y\"\n\"Fiat\",1.5,2,3\n\"Ford\",4,5,6\n\"Lotus\",7,8,9\n",
          "# made by savetxt\n# a b y\n1.5e+00 2e+00 3e+00\n4 5 6\n7 8 9\n",
          "# a,b,y\n1.5,2,3\n4,5,6\n7,8,9\n",
          "     a   b  y\n0  1.5   2  3\n1  4.0   5  6 \n2  7.0   8  9\n",
          ",,,,\n,Harvest,,,\n,a,,b,y\n,1.5,,2,3\n,4,,5,6\n,7,,8,9\n,,,,\n",
          "Harvest, north field, 2016\n\na,b,y\n1.5,2,3\n4,5,6\n7,8,9\n\x1A",
          "Sensor,17\nRate,50\na,b,y\n1.5,2,3\n4,5,6\n7,8,9\n",
          "| a | b | y |\n|:--|--:|---|\n| 1.5 | 2 | 3 |\n| 4 | 5 | 6 |\n| 7 | 8 | 9 |\n",
          "a，b,y\n１．５，2，3\n4,5，6\n7，8,\u30009\n",
          "a\t\tb\ty\n1.5\t2\t3\n4\t5\t\t6\n7\t\t\t8\t9\n", "a b y\n1,5 2 3\n4 5 6\n7 8 9\n",
          "a,b,y,id\r\n1.5,2,3,11\n4,5,6,12\r7,8,9,10"}) {
        const Context on(text);
        const Dataset data = loaded(text);
        expect_equal("names", data.design.names(), {"a", "b"});
        expect_equal("table", arma::join_rows(data.design.matrix(), data.y),
                     {{1.5, 2, 3}, {4, 5, 6}, {7, 8, 9}});
        expect_equal("warnings", data.warnings, {});
    }
}

CHECK(known, "", "GB 18030 is read on request, and UTF-16 by its byte-order mark") {
    DataRequest request = for_classes;
    request.encoding = "gb18030";
    // The bytes are those of Python's codecs for 密度, 是 and 否.
    const Dataset chinese = loaded("\xC3\xDC\xB6\xC8,y\n1,\xCA\xC7\n2,\xB7\xF1\n", request);
    expect_equal("name", chinese.design.names(), std::vector<std::string>{"密度"});
    expect_equal("classes", chinese.classes, {"否", "是"});

    std::string wide = "\xFF\xFE";
    for (const char c : std::string("x\ty\r\n1\t2\r\n3\t4\r\n")) {
        wide += {c, '\0'};
    }
    expect_equal("UTF-16", loaded(wide).y, {2, 4});
}

CHECK(known, "", "The rest of a column, or else of its table, says what 1,234 and 1.234 mean") {
    const auto first = [](const std::string& text) { return loaded(text).design.values(0); };
    expect_equal("decimal comma", first("x;y\n1,234;1\n2,5;2\n"), {1.234, 2.5});
    expect_equal("by the table", first("x;y\n1,234;0,5\n2,345;2\n"), {1.234, 2.345});
    expect_equal("grouped", first("x;y\n1,234;1\n1,234.5;2\n"), {1234, 1234.5});
    expect_equal("grouped from 1,000", first("x,y\n\"1,234\",1\n987,2\n"), {1234, 987});
    expect_equal("dollars", first("x,y\n\"$1,234\",1\n\"-$2,345\",2\n"), {1234, -2345});
    expect_equal("grouped by points", first("x;y\n1.234;0,5\n987;2\n"), {1234, 987});
    expect_equal("decimal point", first("x;y\n1.234;1.5\n2.345;2\n"), {1.234, 2.345});
    expect_equal("between commas", first("x,y\n\"1,234\",1.5\n\"2,345\",2\n"), {1234, 2345});
    expect_equal("by a column not in use",
                 loaded("x;b;y\n1.234;0,5;1\n987;2;2\n",
                        {.source = "", .kind = TargetKind::number, .ignore = {"b"}})
                     .design.values(0),
                 {1234, 987});
    expect_equal("other groups", first("x;y\n1 234.5;1\n1'234;2\n1,23,456;3\n"),
                 {1234.5, 1234, 123456});
    expect_equal("percent, rounded once", first("x,y\n0.7%,1\n−1.1 %,2\n"), {0.007, -0.011});
}

CHECK(known, "", "Where the types cannot tell the header, a warning says what was assumed") {
    const Dataset pandas = loaded("0,1,2\n5,6,7\n8,9,4\n");
    expect_equal("names", pandas.design.names(), {"0", "1"});
    expect_remark(pandas.warnings, {"line 1", "the header", "`header`"});

    const Dataset words = loaded("colour,good\ndark,yes\nlight,no\n", for_classes);
    expect_equal("rows", words.design.n_rows(), 2);
    expect_remark(words.warnings, {"the header", "`header`"});
    expect_remark(loaded("dark,yes\nlight,no\ndark,no\n", for_classes).warnings, {"a row of data"});

    DataRequest request = for_regression;
    request.header = Header::no;
    expect_equal("told", loaded("0,1,2\n5,6,7\n", request).y, {2, 7});
    request.header = Header::yes;
    expect_equal("told", loaded("400,402,9\n5,6,7\n", request).target, "9");
}

} // namespace
} // namespace melon::verify
