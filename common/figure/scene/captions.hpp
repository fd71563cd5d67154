#pragma once

#include <melon/figure/scene/scene.hpp>

#include <string>
#include <string_view>

namespace melon::drawing {

/// A caption starts with this, unlike a reader's own files. The book reads the equations after it.
inline constexpr std::string_view caption_mark = "<!-- melon figure";

/// Markdown that stands for exactly these words, on one line.
std::string as_markdown(const std::string& words);

/// A file's path as the target of a link.
std::string as_link(const std::string& file);

/// The Markdown that shows a figure's picture with its title, caption, notes and equations.
std::string caption_of(const Figure& figure, const Scene& scene, const std::string& picture_file);

} // namespace melon::drawing
