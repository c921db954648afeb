#include "io/view/xml_text.hpp"

#include <boost/locale/encoding_utf.hpp>

namespace mikami::view {

std::string xmlText(const std::string& text) {
  using boost::locale::conv::utf_to_utf;
  std::u32string escaped;
  for (const char32_t letter : utf_to_utf<char32_t>(text)) {
    if (letter == '<') {
      escaped += U"&lt;";
    } else if (letter == '>') {
      escaped += U"&gt;";
    } else if (letter == '&') {
      escaped += U"&amp;";
    } else {
      escaped += letter < ' ' || letter == 0xfffe || letter == 0xffff ? U'?' : letter;
    }
  }
  return utf_to_utf<char>(escaped);
}

}  // namespace mikami::view
