#include "tables.hpp"

#include <melon/base/limits.hpp>

namespace melon::verify {
namespace {

CHECK(known, "", "A missing or non-finite value is refused by its column and the file's own line") {
    for (const std::string cell :
         {"", "?", "NA", "NaN", "inf", "-Infinity", "#DIV/0!", "null", "-"}) {
        const Context on(cell);
        expect_refused("Harvest\r\n\r\na,b,y\r\n1,2,3\r\n\r\n4," + cell + ",6\r\n7,8,\r\n",
                       {"line 6 of", "t.csv", "column \"b\"", "`drop_missing`"});
    }
    expect_refused("a,y\n\"two\nlines\",1\n?,2\n", {"line 4", "column \"a\"", "missing"});
    expect_refused("a,y\n1,yes\n2,\n3,no\n", {"line 3", "column \"y\"", "missing"}, for_classes);
    expect_equal("an empty column", loaded("a,b,y\n1,,3\n4,,6\n").left_out, {"b"});
}

CHECK(known, "", "A word among numbers is refused, and so are rows of units and of totals") {
    expect_refused("a,y\n1,2\n3,4\nl0,6\n", {"line 4", "column \"a\"", "\"l0\" is not a number"});
    expect_refused("a,y\ncm,kg\n1,2\n3,4\n", {"line 2", "\"cm\"", "units"});
    expect_refused("a,y\n1,2\n3,4\na,y\n5,6\n", {"line 4", "\"a\" is not a number"});
    expect_refused("id,a,y\n1,1,2\n2,3,4\nTotal,4,6\n", {"line 4", "\"Total\"", "totals"});
    expect_refused("farm,a,y\nnorth,1,2\nsouth,3,4\n合计,4,6\n", {"line 4", "合计", "totals"});
    expect_refused("2,2,y\n1,2,3\n4,5,6\n", {"line 1", "`header` yes"});
    expect_refused("a,y\n1,0\n2,1\n3,0\n4,1\n5,O\n", {"line 6", "\"O\""}, for_classes);
    expect_equal("Total as a level", loaded("sex,y\nTotal,1\nMale,2\nTotal,3\n").y, {1, 2, 3});
}

CHECK(known, "", "Numbers that could be read in two ways, or not at all, are refused") {
    expect_refused("a;y\n1.234;1\n2.345;2\n", {"line 2", "\"1.234\"", "ambiguous"});
    expect_refused("a\ty\n600\t1\n1.200\t2\n", {"line 3", "\"1.200\"", "`decimal_mark`"});
    expect_refused("a;y\n1,234;1\n2,345;2\n", {"column \"a\"", "ambiguous"});
    expect_refused("a;y\n1.234;0,5\n2.345;2\n", {"\"1.234\"", "ambiguous"});
    expect_refused("a;y\n1.5;1\n2.5;2\n3,5;3\n", {"line 4", "decimal mark"});
    expect_refused("a,y\n1,1\n1e-999,2\n", {"line 3", "range"});
    expect_refused("a,y\n1e999,1\n2e999,2\n", {"line 2", "range"});
}

CHECK(known, "", "A column in two units is refused, unless the bare numbers are zeros or prices") {
    expect_refused("a,y\n10%,1\n20%,2\n30,3\n", {"line 4", "\"30\"", "percent", "ambiguous"});
    expect_refused("a,y\n0.1,1\n20%,2\n", {"line 3", "\"20%\"", "ambiguous"});
    expect_refused("a,y\n1,$5\n2,6\n3,7 €\n", {"line 4", "column \"y\"", "currency"});
    expect_equal("a bare zero", loaded("a,y\n1,10%\n2,0\n").y, {0.1, 0});
    expect_equal("prices", loaded("a,y\n1,$5\n2,6\n3,7 USD\n").y, {5, 6, 7});
}

CHECK(known, "", "A ragged row or an unclosed quote is refused, and swallows no other row") {
    expect_refused("a,b,y\n1,2,3\n4,5\n7,8,9\n", {"line 3", "2 cells", "before column \"y\""});
    expect_refused("a,b,y\n1,2,3\n4,5,6,7\n7,8,9\n", {"line 3", "4 cells", "after column \"y\""});
    expect_refused("1,2\n4,5,6\n7,8,9\n", {"line 1", "2 cells"});
    expect_refused("a,b,c,y\n1,2,3\n4,5,6\n", {"line 2", "3 cells"});
    expect_refused("a,y\n1.5,2,3\n4.5,5,6\n7.5,8,9\n", {"line 2", "3 cells"});
    expect_refused("a,y\noak,1\n\"elm,2\nash,3\n", {"line 3", "quote"});
    expect_refused("a,y\noak,1\n\"elm,2\n\"ash\",3\n", {"line 3", "quote"});
    expect_equal("an inch mark", loaded("a,y\n5\" pipe,1\n6\" pipe,2\n").y, {1, 2});
}

CHECK(known, "", "Bytes that are not in the encoding, and files that are no table, are refused") {
    expect_refused("a,b,y\n1,oak,1\n2,\xCA\xC7,2\n", {"line 3", "column \"b\"", "gbk"});
    expect_refused("a,\xC3\xDC\n1,2\n", {"line 1", "column 2", "`encoding`"});
    DataRequest request = for_regression;
    request.encoding = "gb18030";
    expect_refused("a,y\n\xCA\xC7,1\n\xFF,2\n", {"line 3", "not gb18030"}, request);
    request.encoding = "morse";
    expect_refused("a,y\n1,2\n", {"`encoding`", "morse"}, request);

    expect_refused("PK\x03\x04 and so on", {"workbook", "damaged"});
    expect_refused("\xD0\xCF\x11\xE0\xA1\xB1", {".xls", "Save As"});
    expect_refused("\x1F\x8B\x08", {"compressed"});
    expect_refused({"a\0,\0y\0", 6}, {"utf-16le"});
    expect_refused("\n \n", {"empty"});
    expect_refused("a,y\n", {"no rows"});
    expect_refused("a:y\n1:2\n", {"one column"});
    expect_refused("id,y\n1,5\n2,3\n", {"no feature"});
    expect_refusal("no file", [] { load({.source = "irs"}); }, {"irs", "iris"});
    expect_refusal("a folder", [] { load({.source = "."}); }, {"cannot read"});
}

CHECK(known, "",
      "A target of the wrong kind is refused, pointing to --target or the right section") {
    expect_refused("a,y\n1,yes\n2,no\n", {"column \"y\"", "`target`", "`classification`"});
    expect_refused("a,y\n1,5\n2,6\n3,5\n", {"column \"y\"", "`target`", "`regression`"},
                   for_classes);
    expect_refused("a,y\n1,1\n2,1.0\n", {"column \"y\"", "one class"}, for_classes);
    expect_equal("two rows a value", loaded("a,y\n1,5\n2,6\n3,5\n4,5\n", for_classes).classes,
                 {"5", "6"});
}

CHECK(known, "", "The limits on columns, classes and magnitudes hold exactly, and are named") {
    const auto wide = [](std::size_t features) {
        std::string row;
        for (std::size_t j = 0; j < features; ++j) {
            row += "7,";
        }
        return row + "1\n" + row + "2\n";
    };
    expect_equal("columns", loaded(wide(limits::features)).design.n_features(), 10'000);
    expect_refused(wide(limits::features + 1), {"limit of 10,000"});
    expect_refused("a,y\n" + lines(20'004, [](int i) { return fmt::format("k{},1", i / 2); }),
                   {"10,001 columns after encoding", "\"a\""});

    const auto classes = [](int count) {
        return lines(2 * count, [](int i) { return fmt::format("7,k{}", i / 2); });
    };
    expect_equal("classes", loaded(classes(1000), for_classes).classes.size(), 1000);
    expect_refused(classes(1001), {"limit of 1,000"}, for_classes);

    expect_equal("sizes", loaded("a,y\n1e100,0\n1e-300,1e-100\n").design.values(0),
                 {1e100, 1e-300});
    expect_refused("a,y\n1,1\n-2e100,2\n", {"line 3", "limit", "1e+100"});
    expect_refused("a,y\n1,0\n2,1e-101\n", {"column \"y\"", "limit", "1e-100"});
}

CHECK(known, "",
      "A row that sums up the others is refused at either end, by its label or its numbers") {
    const std::string rows = lines(
        8, [](int i) { return fmt::format("{},{},{}", i % 2 == 0 ? "oak" : "elm", i + 1, i * i); });
    for (const std::string last :
         {"All,36,140", "Mean,4.5,17.5", "Total,36,140\nCount,8,8", "oak,36,140"}) {
        const Context on(last);
        expect_refused(fmt::format("wood,a,y\n{}{}\n", rows, last), {"line 10", "totals"});
    }
    expect_refused("wood,a,y\nTotal,36,140\n" + rows, {"line 2", "totals"});
    for (const std::string label : {"平均分", "合 计", "合计：", "标准差"}) {
        expect_refused(fmt::format("name,a,y\nAnn,1,2\nBo,3,5\nCy,4,4\n{},9,7\n", label),
                       {"line 5", "totals"});
    }
    for (const std::string last : {"average,9,3", "oak,4.5,17.5", "oak,36,141"}) {
        expect_equal(last, loaded(fmt::format("wood,a,y\n{}{}\n", rows, last)).y.n_elem, 9);
    }
    expect_equal("a few rows that add up", loaded("a,y\n1,2\n2,4\n3,6\n6,12\n").y.n_elem, 4);
}

CHECK(known, "", "Decimal commas between commas are not taken for R's row names") {
    expect_refused("a,b,y\n12,1,5,3.1\n35,2,5,4.2\n47,0,5,1.3\n", {"line 2", "4 cells"});
    expect_equal("counted", loaded("a,y\n1,5,3\n2,6,4\n3,8,1\n").design.values(0), {5, 6, 8});
    expect_equal("quoted", loaded("a,y\n\"4\",5,3\n\"9\",6,4\n\"7\",8,1\n").design.values(0),
                 {5, 6, 8});
    expect_refused("a,y\noak,1\n#VALUE!,2\nelm,3\n", {"line 3", "missing"});
}

} // namespace
} // namespace melon::verify
