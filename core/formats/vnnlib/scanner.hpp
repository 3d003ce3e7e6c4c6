#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace polycert::vnnlib {

/// Throws a VnnlibError about the place `offset` bytes into `text`.
[[noreturn]] void fail_at(std::string_view text, std::size_t offset, const std::string& message);

/// `word` in quotes, cut short and with anything unprintable escaped, for a message.
std::string quoted(std::string_view word);

enum class Character : std::uint8_t { letter, space, comment, punctuation };

inline Character classify(char c) {
  static constexpr auto classes = [] {
    std::array<Character, 256> table{};
    for (const unsigned char space : std::string_view(" \t\r\n\f\v")) table[space] = Character::space;
    for (const unsigned char mark : std::string_view("()[],\"")) table[mark] = Character::punctuation;
    table[0] = Character::punctuation;
    table[';'] = Character::comment;
    return table;
  }();
  return classes[static_cast<unsigned char>(c)];
}

/// The run of characters from `offset` up to the next space, comment or punctuation.
inline std::string_view word_at(const std::string& text, std::size_t offset) {
  // A string ends in a zero, which is punctuation.
  const char* const start = text.c_str() + offset;
  const char* end = start;
  while (classify(*end) == Character::letter) ++end;
  return {start, end};
}

/// Reads words and punctuation. It always stands at the next of them, past any spaces and comments.
class Scanner {
 public:
  explicit Scanner(const std::string& text);

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] bool at_end() const { return offset_ == text_->size(); }
  [[nodiscard]] char peek() const { return (*text_)[offset_]; }

  bool accept(char mark) {
    if (peek() != mark) return false;
    advance(1);
    return true;
  }

  void expect(char mark) {
    if (!accept(mark)) fail_expecting(quoted({&mark, 1}));
  }

  /// `wanted` describes the word, for the message if there is none.
  std::string_view word(const char* wanted) {
    const std::string_view found = word_at(*text_, offset_);
    if (found.empty()) fail_expecting(wanted);
    advance(found.size());
    return found;
  }

  /// What stands between a pair of double quotes.
  std::string_view string();
  /// Moves past the parenthesis that closes the current list.
  void skip_list();

  [[noreturn]] void fail(std::size_t offset, const std::string& message) const { fail_at(*text_, offset, message); }
  [[noreturn]] void fail_expecting(const std::string& wanted) const;

 private:
  void advance(std::size_t count) {
    const char* const text = text_->c_str();
    std::size_t offset = offset_ + count;
    while (classify(text[offset]) == Character::space) ++offset;
    offset_ = offset;
    if (text[offset] == ';') skip_comments();
  }
  void skip_comments();

  const std::string* text_;
  std::size_t offset_ = 0;
};

}  // namespace polycert::vnnlib
