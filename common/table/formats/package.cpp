#include <melon/base/limits.hpp>
#include <melon/table/formats/package.hpp>
#include <melon/table/refusal.hpp>

#include <fmt/format.h>

#include <exception>
#include <expat.h>
#include <zip.h>

namespace melon::table {
namespace {

// Excel's own limits are far lower. Past these the parser's memory would follow the file.
constexpr int deepest_tag = 100;
constexpr XML_Index longest_tag_or_text = 1 << 22;

std::string_view without_prefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

/// Expat is C, so an exception waits here until the parser has stopped.
class XmlParser {
public:
    explicit XmlParser(const XmlVisitor& visitor)
        : visitor_(&visitor), parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
        if (!parser_) {
            throw std::bad_alloc();
        }
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(parser_.get(), on_open, on_close);
        XML_SetCharacterDataHandler(parser_.get(), on_text);
        XML_SetStartDoctypeDeclHandler(parser_.get(), on_doctype);
    }

    /// False if the XML is faulty. An empty block ends it.
    bool feed(std::string_view block) {
        const auto status = XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()),
                                      block.empty() ? 1 : 0);
        if (thrown_) {
            std::rethrow_exception(thrown_);
        }
        since_tag_ += std::ssize(block);
        return status == XML_STATUS_OK && since_tag_ < longest_tag_or_text;
    }

private:
    template <class Step>
    static void guarded(void* self, const Step& step) {
        auto& parser = *static_cast<XmlParser*>(self);
        try {
            if (!parser.thrown_) {
                step(parser);
            }
        } catch (...) {
            parser.thrown_ = std::current_exception();
            parser.stop();
        }
    }

    static void on_open(void* self, const char* name, const char** attributes) {
        guarded(self, [&](XmlParser& parser) {
            parser.pass_tag(+1);
            parser.visitor_->open({without_prefix(name), attributes});
        });
    }

    static void on_close(void* self, const char* name) {
        guarded(self, [&](XmlParser& parser) {
            if (parser.visitor_->close) {
                parser.visitor_->close(without_prefix(name), parser.text_);
            }
            parser.pass_tag(-1);
        });
    }

    static void on_text(void* self, const char* text, int length) {
        guarded(self, [&](XmlParser& parser) {
            parser.text_.append(text, static_cast<std::size_t>(length));
        });
    }

    /// No workbook has one, and its entities could expand without end.
    static void on_doctype(void* self, const char* /*name*/, const char* /*system*/,
                           const char* /*public_name*/, int /*has_subset*/) {
        static_cast<XmlParser*>(self)->stop();
    }

    void pass_tag(int step) {
        text_.clear();
        since_tag_ = 0;
        depth_ += step;
        if (depth_ > deepest_tag) {
            stop();
        }
    }

    void stop() { XML_StopParser(parser_.get(), XML_FALSE); }

    const XmlVisitor* visitor_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
    std::string text_;
    int depth_ = 0;
    XML_Index since_tag_ = 0;
    std::exception_ptr thrown_;
};

} // namespace

std::string_view Tag::operator[](std::string_view attribute) const {
    for (const char* const* pair = attributes_; *pair != nullptr; pair += 2) {
        if (without_prefix(pair[0]) == attribute) {
            return pair[1];
        }
    }
    return {};
}

Package::Package(const Source& source) : name_(source.name()), archive_(nullptr, zip_discard) {
    require_size(source.size());
    const std::string_view bytes = source.read(0, source.size(), buffer_);
    zip_source_t* const memory = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(memory, ZIP_RDONLY, nullptr));
    if (!archive_) {
        zip_source_free(memory);
        refuse_as_damaged();
    }
}

bool Package::has(const std::string& part) const {
    return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void Package::read(const std::string& part, const XmlVisitor& visitor) {
    zip_stat_t stated;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen(archive_.get(), part.c_str(), ZIP_FL_NOCASE), zip_fclose);
    if (!file || zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &stated) != 0) {
        refuse_as_damaged();
    }
    require_size(stated.size);
    require_size(unpacked_ += counted_.insert(part).second ? stated.size : 0);

    XmlParser parser(visitor);
    std::string block(1 << 16, '\0');
    std::uint64_t total = 0;
    for (zip_int64_t count = 1; count > 0;) {
        count = zip_fread(file.get(), block.data(), block.size());
        const auto length = static_cast<std::size_t>(count);
        total += length;
        if (count < 0 || total > stated.size || !parser.feed({block.data(), length})) {
            refuse_as_damaged();
        }
    }
}

void Package::refuse_as_damaged() const {
    refuse(name_, "this workbook or archive is damaged. Fetch it again, or open it in a "
                  "spreadsheet and save it anew");
}

void Package::require_size(std::uint64_t bytes) const {
    if (bytes > limits::workbook_bytes) {
        refuse(name_, fmt::format("this workbook unpacks past the limit of {} MB. Save the sheet "
                                  "as CSV UTF-8, which has no such limit",
                                  grouped(limits::workbook_bytes / 1'000'000)));
    }
}

} // namespace melon::table
