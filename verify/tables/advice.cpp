// Each refusal of a table is provoked, and then each piece of its advice is followed.

#include "tables.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace melon::verify {
namespace {

/// Words of the message, and what a reader who follows them does. With nothing else given, the
/// words are options to add as they stand.
struct Advice {
    std::string words;
    std::string options = {};
    std::pair<std::string, std::string> edit = {}; ///< of the files: this becomes that
    std::string program = {};
};

struct Refusal {
    std::string program;
    std::string table;
    std::vector<Advice> advice;
    std::string options = {};
    std::string to_predict = {};
};

const std::string regression = "melon-3.2-linear-regression";
const std::string logistic = "melon-3.3-logistic-regression";
const std::string sound = "a,g,y\n1,p,2\n2,q,5\n4,p,4\n7,q,9\n8,p,6\n";
const std::string classes = "a,k,y\n1,u,p\n2,v,q\n4,u,q\n7,v,p\n8,u,p\n9,v,q\n";

Advice by_editing(const std::string& words, const std::string& from, const std::string& to) {
    return {words, "", {from, to}};
}

void follow(const Refusal& refusal) {
    const Scratch scratch;
    const auto run = [&](const Advice& advice) {
        const auto edited = [&](const std::string& text) {
            return advice.edit.first.empty()
                       ? text
                       : boost::replace_all_copy(text, advice.edit.first, advice.edit.second);
        };
        scratch.write("t.csv", edited(refusal.table));
        scratch.write("new.csv", edited(refusal.to_predict));
        const bool is_literal = advice.options.empty() && advice.words.starts_with("--");
        return scratch.run(fmt::format("{} --data t.csv --no-figures {} {} {}",
                                       advice.program.empty() ? refusal.program : advice.program,
                                       refusal.to_predict.empty() ? "" : "--predict new.csv",
                                       refusal.options,
                                       is_literal ? advice.words : advice.options));
    };
    const Run first = run({});
    for (const Advice& advice : refusal.advice) {
        const Context on(advice.words);
        expect_refusal(first, {advice.words});
        expect_status(run(advice), 0);
    }
}

void follow_all(const std::vector<Refusal>& refusals) {
    for (const Refusal& refusal : refusals) {
        follow(refusal);
    }
}

CHECK(program, "", "The advice about a file's form works when it is followed") {
    const std::string arff = "@relation r\n@attribute a real\n@attribute y real\n@data\n1,2\n3,5\n";
    follow_all({
        {regression, "a,\xC3\xDC\n1,2\n3,5\n", {{"--encoding gbk"}, {"--encoding windows-1252"}}},
        {regression, std::string("1\0,\0002\0\n\0003\0,\0005\0", 14), {{"--encoding utf-16le"}}},
        {regression, "a:y\n1:2\n3:5\n", {{"--separator", "--separator :"}}},
        {regression, "a,b\n", {{"--header no", "--header no", {"a,b", "1,2"}}}},
        {regression, sound + "3,p\n", {by_editing("Complete it", "3,p\n", "3,p,1\n")}},
        {regression, sound + "3,p,r,1\n", {by_editing("put quotes", "p,r", "\"p,r\"")}},
        {regression, sound + "3,\"p,1\n", {by_editing("Close it", "\"p", "\"p\"")}},
        {regression, "5,5,y\n1,7,3\n6,2,4\n9,9,1\n", {{"--header yes"}}},
        {regression, "a;y\n600;1\n1.200;2\n", {{"--decimal comma"}, {"--decimal point"}}},
        {regression, "a;y\n1,200;1\n2,500;2\n", {{"--decimal comma"}, {"--decimal point"}}},
        {regression, arff + "4,4,{2}\n", {by_editing("Remove it", ",{2}", "")}},
        {regression, "@relation r\nnote\n" + arff, {by_editing("comment with %", "note", "%note")}},
        {regression, "1 1:2\n3 2:1 1:4\n", {by_editing("rising", "2:1 1:4", "1:4 2:1")}},
    });
}

CHECK(program, "", "The advice about a table's cells works when it is followed") {
    follow_all({
        {regression, sound + ",p,1\n3,,2\n5,q,\n", {{"--fill-missing"}, {"--drop-missing"}}},
        {regression, sound + "-,p,1\n", {by_editing("write 0", "-", "0")}},
        {regression, sound + "3,NA,1\n", {{"--na ''"}}},
        {regression, "a,b,y\n1,,2\n,3,4\n2,,5\n", {{"--fill-missing"}}},
        {regression,
         sound + "not sure,p,1\n?,q,3\n3,NA,2\n",
         {{"--na 'NA,not sure' --fill-missing"}}},
        {regression,
         "a,net b,c,y\n1,1,1,2\n2,2,5,1\n3+,1,2,4\n1,x,2,4\n2,2,7,3\n",
         {{"--categorical 'a,net b'"}, {"--ignore 'a,net b'"}}},
        {regression, "a,b,c,y\n1,1,1,2\n2,2,5,1\nx,1,2,4\n", {{"--ignore a"}}, "--ignore b"},
        {regression,
         "id,a,y\n1,2,3\n2,5,4\n3,4,8\nspread,1,2\n",
         {by_editing("give it a number", "spread", "4")}},
        {regression, sound + "3,p,lost\n", {{"--na lost --fill-missing"}}},
        {regression, sound + "22,Total,26\n", {by_editing("Remove it", "22,Total,26\n", "")}},
        {regression, sound + "30%,p,1\n", {by_editing("one unit", "30%", "0.3")}},
        {regression, "a;y\n1.5;1\n2.5;2\n3,5;3\n", {by_editing("one mark", "3,5", "3.5")}},
        {regression, sound + "2e100,p,1\n", {by_editing("units", "2e100", "20")}},
        {regression,
         "d,y\n01/02/2024,1\n01/03/2024,2\n",
         {by_editing("2024-12-31", "01/02/2024,1\n01/03/2024", "2024-02-01,1\n2024-03-01")},
         "--numeric d"},
        {regression, sound, {by_editing("correct it", "q", "r")}, "--ordinal g=p,r"},
        {regression,
         "a,n,y\n1,2,3\n2,-1,5\n4,1,1\n",
         {by_editing("counts", "-1", "1")},
         "--row-weights n"},
    });
}

CHECK(program, "", "The advice about the target and the features works when it is followed") {
    follow_all({
        {regression, "id,y\n1,5\n2,3\n", {{"--features id"}}},
        {regression, "id,学号\n1,5\n2,3\n", {{"--target", "--target 2 --features 1"}}},
        {regression, classes, {{"--target", "--target a"}, {logistic, "", {}, logistic}}},
        {logistic, sound, {{"--target", "--target g"}, {regression, "", {}, regression}}},
        {logistic,
         classes + "3,u,r\n",
         {{"--positive", "--positive r"},
          {"--classes", "--classes p,q"},
          {"--target", "--target k"},
          {"melon-3.5-multiclass", "", {}, "melon-3.5-multiclass"}}},
        {logistic, "k,a,y\nu,1,p\nv,2,p\nu,3,p\n", {{"--target", "--target k"}}},
        {regression,
         "a,b,note\n1,2,\n3,5,\n4,4,7\n",
         {{"--ignore note"}, {"--target note"}},
         "--fill-missing"},
        {regression, "a,b,y\n1,2,\n3,5,\n", {{"--target", "--target b"}}},
        {regression, sound, {{"--target", "--target a"}}, "--features y"},
        {regression, sound, {{"--target", "--target a"}}, "--categorical y"},
    });
}

CHECK(program, "", "The advice about rows to predict works when it is followed") {
    follow_all({
        {regression, sound, {{"--fill-missing"}}, "", "a,g\n1,new\n"},
        {regression, sound, {{"--fill-missing"}, {"--drop-missing"}}, "", "a,g\n,p\n2,q\n"},
        {regression, sound, {{"--ignore a"}, {"--target a"}}, "", "g,y\np,1\n"},
        {regression, sound, {{"--na lost --fill-missing"}, {"--ignore a"}}, "", "a,g\nlost,p\n"},
        {regression,
         sound,
         {by_editing("names them", "9,9,1,p\n", "v,w,a,g\n9,9,1,p\n")},
         "",
         "9,9,1,p\n"},
        {logistic,
         classes,
         {by_editing("remove the column", "k,y\n3,u,z", "k\n3,u")},
         "",
         "a,k,y\n3,u,z\n"},
    });
}

} // namespace
} // namespace melon::verify
