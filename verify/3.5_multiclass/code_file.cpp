#include <melon/harness/harness.hpp>
#include <melon/multiclass/files/code_file.hpp>
#include <melon/multiclass/files/signs.hpp>

namespace melon::verify {
namespace {

using multiclass::parse_code;
using Names = std::vector<std::string>;

CHECK(invariant, "", "A code reads the same however it was typed or saved") {
    const Names classes{"bird", "big cat", "狗"};
    for (const std::string_view text :
         {"+ + 0\n- 0 +\n0 - -\n", "++0\n-0+\n0--", "1,1,0\r\n-1,0,1\r\n0,-1,-1\r\n\r\n",
          "+1;+1;+0;\n-1;0;1,0;\n-0;-1;-1;\n",
          "1.0e+00\t1.0\t0.0e+00\n-1.0e+00\t0.0\t1.0\n0.0\t-1.0\t-1.0\n",
          "[[ 1  1  0]\n [-1  0  1]\n [ 0 -1 -1]]\n",
          "[\n[1, 1, 0],\n[-1, 0, 1],\n[0, -1, -1]\n]\n",
          "# 3 classes, 1 code\nf1 f2 f3\n+ + 0\n− 0 +\n0 − −\n", "0,1,2\n1,1,0\n-1,0,1\n0,-1,-1\n",
          ",0,1,2\n0,1,1,0\n1,-1,0,1\n2,0,-1,-1\n",
          "My code\nclass,f1,f2,f3\n狗,0,-1,-1\n\"big cat\",-1,0,1\nBird,1,1,0\n",
          "类别，分类器1，分类器2，分类器3\n狗，0，-1，-1\nbird，1，1，0\nbig cat，-1，0，1\n",
          "big cat: - 0 +\nbird: + + 0\n狗: 0 - -\n",
          "bird: 1 1 0\n\"big cat\" -1 0 1\n狗: 0 -1 -1\n",
          "|class|1|2|3|\n|---|---|---|---|\n|bird|+|+|0|\n| 狗 | 0 | - | - |\n|big cat|-|0|+|"}) {
        const Context on{std::string(text)};
        expect_equal("the code", parse_code(text, classes).code,
                     {{1, 1, 0}, {-1, 0, 1}, {0, -1, -1}});
    }
}

CHECK(known, "", "Class names that look like signs are told from signs") {
    expect_equal("0 and 1", parse_code("1,1,-1\n0,-1,1\n", {"0", "1"}).code, {{-1, 1}, {1, -1}});
    expect_equal("1, 2 and 3", parse_code("3 + -\n1 - -\n2 - +\n", {"1", "2", "3"}).code,
                 {{-1, -1}, {-1, 1}, {1, -1}});
    expect_equal("under a header", parse_code("class,f\n1,-1\n-1,1\n", {"-1", "1"}).code, {1, -1});
    expect_refusal("without one", [] { parse_code("1,-1\n-1,1\n", {"-1", "1"}); },
                   {"line 1", "first column", "header"});
    expect_equal("names from the text", parse_code("cat + -\ndog - +\n", {}).classes,
                 Names{"cat", "dog"});
    expect_equal("no names at all", parse_code("+\n-\n", {}).classes, Names{"C1", "C2"});
}

CHECK(known, "", "A code that is ambiguous or useless is refused, with the line and the cause") {
    const auto refused = [](std::string_view text, const Names& words) {
        expect_refusal(text.substr(0, 40), [&] { parse_code(text, {"a", "b", "c"}); }, words);
    };
    refused("", {"0 lines"});
    refused("+ -\n- +\n", {"2 lines", "3 classes"});
    refused("+ -\n\n- + +\n- -\n", {"line 3", "3 signs"});
    refused("cat + -\ndog\nbird - +\n", {"line 2", "no signs"});
    refused("+ -\n- 2\n- -\n", {"line 2", "\"2\" is not a sign"});
    refused("1,-1,1\n-1,,1\n-1,1,-1\n", {"line 2", "empty cell"});
    refused("1 0 0\n0 1 0\n0 0 1\n", {"column 1", "negative"});
    refused("+ - -\n- + -\n- - 0\n", {"column 3", "positive"});
    refused("+ -\n- +\n+ -\n", {"line 3", "line 1", "apart"});
    refused("+ 0\n0 +\n- -\n", {"line 2", "line 1", "apart"});
    refused("a + -\nb - +\nd - -\n", {"line 3", "\"d\" is not a class"});
    refused("a + -\nb - +\na - -\n", {"line 3", "second time"});
    refused("a,+,-\n\"b,-,+\nc,-,-\n", {"line 2", "quote"});
    refused("\xff + -\n", {"UTF-8"});
    refused(std::string(10'001, '+') + "\n-\n-\n", {"10,000"});
    refused(fmt::format("{}", fmt::join(Names(1001, "+ -"), "\n")), {"1,000 classes"});
}

CHECK(known, "", "A word is read in any of its spellings") {
    for (const std::string_view text : {"+,-,0", "+-0", "1,-1,0", "+1 -1 0", "(+, −, 0)"}) {
        expect_equal("the word", multiclass::read_word(text), {1, -1, 0});
    }
    expect_refusal("a stray", [] { multiclass::read_word("+,x,-"); }, {"\"x\" is not a sign"});
    expect_refusal("nothing", [] { multiclass::read_word(""); }, {"+,-,+"});
}

CHECK(known, "", "A row of minus signs between bars is not taken for Markdown's rule") {
    const arma::mat M{{+1, +1, -1}, {+1, -1, +1}, {-1, -1, -1}};
    for (const char* text :
         {"|class|word|\n|---|---|\n|a|++-|\n|b|+-+|\n|c|---|\n",
          "|f|g|h|\n|-|-|-|\n|+|+|-|\n|+|-|+|\n|-|-|-|\n", "+|+|-\n+|-|+\n-|-|-\n"}) {
        expect_equal("code", multiclass::parse_code(text, {}).code, M);
    }
}

} // namespace
} // namespace melon::verify
