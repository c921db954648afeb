#pragma once

#include <string>

namespace mikami::view {

/// Any bytes as the content of an XML element. What is not UTF-8 is dropped, and a character that
/// XML forbids becomes `?`.
std::string xmlText(const std::string& text);

}  // namespace mikami::view
