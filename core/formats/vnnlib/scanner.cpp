#include "formats/vnnlib/scanner.hpp"

#include <algorithm>

#include "formats/vnnlib/vnnlib_error.hpp"

namespace polycert::vnnlib {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::size_t start_of(std::string_view text) { return text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; }

bool is_line_end(char c) { return c == '\n' || c == '\r'; }
bool continues_character(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

}  // namespace

void fail_at(std::string_view text, std::size_t offset, const std::string& message) {
  std::size_t line = 1;
  std::size_t column = 1;
  for (std::size_t k = start_of(text); k < offset; ++k) {
    if (!is_line_end(text[k])) {
      column += continues_character(text[k]) ? 0 : 1;
    } else if (text.substr(k, 2) != "\r\n") {
      ++line;
      column = 1;
    }
  }
  throw VnnlibError(message, line, column);
}

std::string quoted(std::string_view word) {
  constexpr std::size_t longest = 40;
  constexpr std::string_view hexadecimal = "0123456789ABCDEF";
  std::string shown = "\"";
  bool is_plain = true;
  for (const unsigned char c : word.substr(0, longest)) {
    if (c >= ' ' && c <= '~') {
      shown += static_cast<char>(c);
    } else {
      shown += {'\\', 'x', hexadecimal[c / 16], hexadecimal[c % 16]};
      is_plain = false;
    }
  }
  shown += word.size() > longest ? "...\"" : "\"";
  return is_plain ? shown : shown + " (with a character that is not plain ASCII)";
}

Scanner::Scanner(const std::string& text) : text_(&text) { advance(start_of(text)); }

void Scanner::skip_comments() {
  while (peek() == ';') {
    while (!at_end() && !is_line_end(peek())) ++offset_;
    while (classify(peek()) == Character::space) ++offset_;
  }
}

std::string_view Scanner::string() {
  const std::size_t start = offset_ + 1;
  const std::size_t end = text_->find(peek(), start);
  if (end == std::string::npos) fail(offset_, "this quotation is never closed");
  advance(end + 1 - offset_);
  return std::string_view(*text_).substr(start, end - start);
}

void Scanner::skip_list() {
  for (std::size_t depth = 1; depth > 0;) {
    if (at_end()) expect(')');
    if (peek() == '"' || peek() == '|') {
      string();
      continue;
    }
    if (peek() == '(') ++depth;
    if (peek() == ')') --depth;
    advance(1);
  }
}

void Scanner::fail_expecting(const std::string& wanted) const {
  if (at_end()) fail(offset_, "expected " + wanted + ", but the text ends; is it cut short, or a \")\" missing?");
  const std::size_t length = std::max<std::size_t>(1, word_at(*text_, offset_).size());
  fail(offset_, "expected " + wanted + ", but found " + quoted(std::string_view(*text_).substr(offset_, length)));
}

}  // namespace polycert::vnnlib
