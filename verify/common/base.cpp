#include <melon/base/input_error.hpp>
#include <melon/base/limits.hpp>
#include <melon/base/output_file.hpp>
#include <melon/base/text.hpp>
#include <melon/harness/harness.hpp>

namespace melon::verify {
namespace {

namespace fs = std::filesystem;

CHECK(known, "", "Text is measured, cut and wrapped in a terminal's columns") {
    expect_equal("width", display_width("a好瓜e\u0301"), 6);
    expect_equal("text that fits", shortened("好瓜ab", 6), "好瓜ab");
    expect_equal("cut text", shortened("好瓜好瓜", 6), "好瓜…");
    expect_equal("words", wrapped("one two three", 7), {"one two", "three"});
    expect_equal("a long word", wrapped("abcdefgh", 3), {"abc", "def", "gh"});
    expect_equal("no line starts with a stop", wrapped("线性模型。好", 8), {"线性模", "型。好"});
    expect_equal("no text", wrapped("", 8).size(), 0);
}

CHECK(known, "", "Whatever would steer a terminal is spelled out") {
    expect_equal("plain text", printable("密度 wᵀx"), "密度 wᵀx");
    expect_equal("control codes", printable("\x1b[2J\n\u009b"), R"(\u001b[2J\u000a\u009b)");
    expect_equal("a direction override", printable(std::string("\xe2\x80") + "\xae"), R"(\u202e)");
    expect_equal("a stray byte", printable("a\xff"), R"(a\xff)");
}

CHECK(known, "", "Names are folded and listed as a sentence would") {
    expect_equal("folded", case_folded("A\u0308bΣ瓜"), "äbσ瓜");
    expect_equal("not UTF-8", case_folded("A\xff"), "A\xff");
    expect_equal("none", listed({}), "");
    expect_equal("one", listed({"a"}), "a");
    expect_equal("three", listed({"a", "b", "c"}, 3), "a, b and c");
    expect_equal("too many", listed({"a", "b", "c", "d"}, 3), "a, b and 2 more");
}

CHECK(invariant, "", "A file is replaced whole or left as it was") {
    const Scratch folder;
    const fs::path file = folder.write("result.csv", "old");
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, private_file);
    const auto give_up = [](std::ostream& out) {
        out << "half" << std::flush;
        throw InputError("given up");
    };
    expect_refusal("a writer that fails", [&] { write_file(file, give_up); }, {"given up"});
    expect_equal("after the failure", folder.read("result.csv"), "old");
    expect_equal("files after the failure", folder.files(), {"result.csv"});

    fs::create_symlink(file, folder.path("link.csv"));
    write_file(folder.path("link.csv"), "new");
    expect_equal("written through a link", folder.read("result.csv"), "new");
    expect_equal("its permissions", fs::status(file).permissions(), private_file);
}

CHECK(invariant, "", "An input, a folder and a missing folder are refused as places to write") {
    const Scratch folder;
    protect_input(folder.write("data.csv", "input"));
    fs::create_symlink("data.csv", folder.path("soft.csv"));
    fs::create_hard_link(folder.path("data.csv"), folder.path("hard.csv"));
    for (const char* name : {"data.csv", "./data.csv", "soft.csv", "hard.csv"}) {
        expect_refusal("an input", [&] { write_file(folder.path(name), ""); }, {name, "input"});
    }
    expect_equal("the input", folder.read("data.csv"), "input");
    expect_refusal("a folder", [&] { require_writable(folder.path()); }, {"folder"});
    expect_refusal("a missing folder", [&] { require_writable(folder.path("no/a.csv")); },
                   {"no/a.csv"});
}

CHECK(known, "", "More memory than any machine has is refused by its purpose") {
    limits::require_memory(0, "nothing");
    limits::require_memory(1e6, "a small matrix");
    for (const double doubles : {1e15, 1e300}) {
        expect_refusal("the message", [&] { limits::require_memory(doubles, "a vast matrix"); },
                       {"a vast matrix", "GB"});
    }
}

} // namespace
} // namespace melon::verify
