#include <melon/figure/scene/captions.hpp>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

namespace melon::drawing {

std::string as_link(const std::string& file) {
    std::string link;
    for (const char letter : file) {
        const bool plain = std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
                           std::string_view(".-_/").contains(letter);
        link += plain ? std::string(1, letter)
                      : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return link;
}

std::string as_markdown(const std::string& words) {
    std::string escaped;
    for (std::size_t k = 0; k < words.size(); ++k) {
        const char letter = words[k];
        // GitHub makes links of http://a.b and www.a.b, and a picture of :smile:.
        const bool may_link = (letter == ':' && k + 1 < words.size() && words[k + 1] != ' ') ||
                              (letter == '.' && boost::iends_with(escaped, "www"));
        if (may_link || std::string_view("\\`*_[]<>#|$~^&@{}").contains(letter)) {
            escaped += '\\';
        }
        escaped += letter == '\n' ? ' ' : letter;
    }
    return escaped;
}

std::string caption_of(const Figure& figure, const Scene& scene, const std::string& picture_file) {
    const bool chinese = scene.language == Language::zh;
    Lines sentences = scene.notes;
    sentences.insert(sentences.begin(), words_of(figure.caption, scene.language));
    if (!figure.equations.empty()) {
        sentences.push_back(chinese
                                ? fmt::format("对应式 ({})。", fmt::join(figure.equations, ")、("))
                                : fmt::format("See ({}).", fmt::join(figure.equations, "), (")));
    }
    std::erase(sentences, "");
    std::string title = as_markdown(boost::trim_copy(scene.title));
    const std::string alternative = title;
    if (!title.empty()) {
        const bool closed = title.ends_with('?') || title.ends_with('.') || title.ends_with("？") ||
                            title.ends_with("。");
        const std::string_view stop = chinese ? "。" : ".";
        title = fmt::format("**{}{}** ", title, closed ? "" : stop);
    }
    return fmt::format("{}; equations: {} -->\n\n![{}]({})\n\n{}{}\n", caption_mark,
                       fmt::join(figure.equations, " "), alternative, as_link(picture_file), title,
                       as_markdown(fmt::to_string(fmt::join(sentences, " "))));
}

} // namespace melon::drawing
