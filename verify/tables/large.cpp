// What only a large file meets: the split without libcsv, chunks, and columns that change.

#include "tables.hpp"

#include <melon/design/parallel.hpp>
#include <melon/design/random.hpp>
#include <melon/table/reading/chunks.hpp>

#include <cstdlib>

namespace melon::verify {
namespace {

std::string random_text(Random& random, const std::vector<std::string>& pieces, arma::uword count) {
    std::string text;
    for (arma::uword i = 0; i < count; ++i) {
        text += pieces[random.below(pieces.size())];
    }
    return text;
}

/// Each record as its line number and its cells.
std::vector<std::string> records_of(std::string_view text, table::Separator separator,
                                    std::size_t first_line = 1) {
    std::vector<std::string> found;
    for (table::Records records(text, separator, first_line); records.next();) {
        found.push_back(std::to_string(records.line()));
        found.insert(found.end(), records.cells().begin(), records.cells().end());
    }
    return found;
}

CHECK(agreement, "", "A line without quotes splits as libcsv splits it") {
    Random random;
    for (const char separator : {',', ';', '\t', ' '}) {
        for (int trial = 0; trial < 500; ++trial) {
            const std::string rest =
                separator + random_text(random, {"1", "b", "瓜", ",", ";", "\t", " ", "\u3000"},
                                        random.below(12));
            // Quoting the first cell sends the same line through libcsv.
            expect_equal("cells", records_of("a" + rest, {separator}),
                         records_of("\"a\"" + rest, {separator}));
        }
    }
}

CHECK(agreement, "", "A decimal of up to 24 digits is rounded as strtod rounds it") {
    Random random;
    const auto digits = [&](arma::uword count) {
        return random_text(random, {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "9"}, count);
    };
    arma::vec read(20'000);
    arma::vec expected(read.n_elem);
    for (arma::uword i = 0; i < read.n_elem; ++i) {
        const std::string text = random_text(random, {"", "-"}, 1) + digits(random.below(8)) +
                                 random_text(random, {"", ".", "."}, 1) +
                                 digits(1 + random.below(17));
        read(i) = table::read_cell(text).value;
        expected(i) = std::strtod(text.c_str(), nullptr);
    }
    expect_equal("values", read, expected);
}

CHECK(agreement, "", "A cell that is read while its line is split is read as it is alone") {
    Random random;
    const auto spelt = [](table::Cell cell) {
        return fmt::format("{} {}", static_cast<int>(cell.look), cell.value);
    };
    std::vector<std::string> together;
    std::vector<std::string> alone;
    const std::string text = random_text(random,
                                         {"1", "0", "234", ".", ".", "-", ",", ";", ";", ";", "e",
                                          " ", "%", "inf", "\n", "\n\"7\";"},
                                         20'000);
    for (table::Records records(text, {';'}); records.next();) {
        for (std::size_t k = 0; k < records.cells().size(); ++k) {
            for (const char mark : {'.', ','}) {
                together.push_back(spelt(records.read(k, mark)));
                alone.push_back(spelt(table::read_cell(records.cells()[k], mark)));
            }
        }
    }
    expect_above("cells", alone.size(), 5000);
    expect_equal("looks and values", together, alone);
}

CHECK(invariant, "",
      "Wherever a file is cut into chunks, they hold its records and count its lines") {
    const Scratch scratch;
    Random random;
    for (int trial = 0; trial < 300; ++trial) {
        const std::string text =
            "a,b\n" + random_text(random,
                                  {"1,", "x\n", "\r\n", "\r", ",,\n", "\n5\" pipe,1\n", "\"a\nb\",",
                                   "\"\n\"\"\n,\"\n", "\"q\"\n", "\"\","},
                                  40);
        const Context on(text);
        const table::Source source(scratch.write("t.csv", text), "UTF-8");
        std::vector<std::string> found;
        for (const table::Chunk& chunk : table::cut_into_chunks(
                 source, table::take_sample(source, table::Separator{}), 1 + random.below(30))) {
            const std::string part = text.substr(chunk.begin, chunk.end - chunk.begin);
            const std::vector<std::string> records = records_of(part, {}, chunk.first_line);
            found.insert(found.end(), records.begin(), records.end());
            std::size_t rows = 0;
            for (table::Records each(part, {}); each.next();) {
                ++rows;
            }
            expect_equal("rows counted", chunk.rows, rows);
        }
        expect_equal("records", found, records_of(text, {}));
    }
}

constexpr int many = 30'000;

/// Three megabytes, whose levels first appear in different chunks.
std::string long_table() {
    const std::string filler(80, 'x');
    return "a,kind,note,y\n" + lines(many, [&](int i) {
               return fmt::format("{}.5,k{},\"{}\n\",{}", i, 4 - 5 * i / many, filler, -i);
           });
}

CHECK(invariant, "", "A table of several chunks is read alike on any number of threads") {
    const std::string text = long_table();
    const arma::vec i = arma::regspace(0, many - 1);
    const unsigned usual = thread_count();
    for (const unsigned threads : {1U, 3U}) {
        set_thread_count(threads);
        const Dataset data = loaded(text);
        expect_equal("numbers", data.design.values(0), i + 0.5);
        expect_equal("levels", data.design.values(1), 4 - arma::floor(5 * i / many));
        expect_equal("target", data.y, -i);
        expect_contains("last line", data.place_of(many - 1), "line 60000 of");
    }
    set_thread_count(usual);
    expect_refused(text + "ten,k1,x,1\n", {"line 60002", "\"ten\""});
    // The ragged last row is never reached.
    expect_refused(text + "1\n", {"limit of 1,000", "`target`", "`regression`"}, for_classes);
    expect_refused(text + "1\n", {"limit of 1,000"}, {.source = "", .drop_missing = true});
}

CHECK(known, "", "Too many levels are refused as soon as they recur, and names never are") {
    const auto with_levels = [](int count) {
        return "a,b,y\n" +
               lines(100'000, [=](int i) { return fmt::format("k{},{},1", i % count, i); });
    };
    // The ragged last row is never reached.
    expect_refused(with_levels(12'000) + "1\n",
                   {"column \"a\"", "12,000 levels", "limit of 10,000"});
    expect_equal("names", loaded(with_levels(60'000)).left_out, {"a"});
    expect_refused(
        "a,b,y\n" +
            lines(100'000, [](int i) { return fmt::format("j{},k{},1", i % 5'000, i % 6'000); }) +
            "1\n",
        {"column \"b\"", "6,000 levels", "limit of 10,000"});
}

CHECK(known, "",
      "With --classes or --drop-missing, the levels of the rows that stay count as soon") {
    // Every fourth row has a gap and the class r, and the others have one of so many levels.
    const auto with_levels = [](int count) {
        return "a,b,y\n" + lines(200'000, [=](int i) {
                   return i % 4 == 3
                              ? fmt::format("gone{},,r", i % 48'000)
                              : fmt::format("k{},{},{}", i / 4 % count, i, i % 2 == 0 ? "p" : "q");
               });
    };
    for (const DataRequest& request :
         {DataRequest{.source = "", .kind = TargetKind::classes, .classes = {"p", "q"}},
          {.source = "", .kind = TargetKind::classes, .drop_missing = true}}) {
        expect_refused(with_levels(11'000) + "1\n", {"11,000 levels", "limit of 10,000"}, request);
        expect_equal("features", loaded(with_levels(5), request).design.n_features(), 5);
    }
}

CHECK(known, "", "The classes of rows that are dropped do not count against the limit") {
    const std::string filler(80, 'x');
    const std::string text = "a,note,y\n" + lines(many, [&](int i) {
                                 return i % 2 == 0 ? fmt::format("{},{},k{}", i, filler, i % 4)
                                                   : fmt::format("NA,{},k{}", filler, i);
                             });
    expect_equal(
        "classes",
        loaded(text, {.source = "", .target = "y", .drop_missing = true, .categorical = {"y"}})
            .classes,
        {"k0", "k2"});
}

CHECK(known, "", "A column is judged by all its cells, and not by the first") {
    const Dataset data = loaded("code;size;y\n" + lines(1000, [](int i) {
                                    return i < 200 ? std::string("7;1,250;1") : "b;2,5;1";
                                }));
    expect_equal("text after all", data.design.names(), {"code=b", "size"});
    expect_equal("decimals after all", data.design.values(1, arma::span(199, 200)), {1.25, 2.5});
    const Dataset late =
        loaded("a,y\n" + lines(300, [](int i) { return std::string(i < 200 ? "NA,1" : "3,1"); }),
               {.source = "", .kind = TargetKind::number, .drop_missing = true});
    expect_equal("numbers after all", late.design.values(0), arma::vec(100, arma::fill::value(3)));
}

CHECK(program, "", "A long pipe in another encoding gives the result of the file") {
    const Scratch scratch;
    // Past 8 MB the decoded text goes through a temporary file. 0xCAC7 is 是, cut by some blocks.
    scratch.write("t.csv", "a,wood,note,y\n" + lines(many, [](int i) {
                               std::string note;
                               for (int k = 0; k < 100; ++k) {
                                   note += "\xCA\xC7";
                               }
                               return fmt::format("{},{},{},{}", i, i % 2 == 0 ? "oak" : "\xCA\xC7",
                                                  note, 3 * i + 5 * (i % 2));
                           }));
    const Json fit =
        scratch.json("cat t.csv | melon-3.2-linear-regression --data - --encoding gb18030");
    expect_equal("rows", fit["rows"].number(), many);
    expect_equal("features", fit["features"].texts(), {"a", "wood=是"});
    expect_near("weights", fit["weights"].vec(), {3, 5}, tolerance::rounding(many));
}

} // namespace
} // namespace melon::verify
