#pragma once

#include <array>
#include <string>
#include <string_view>

namespace mikami::generate {

inline constexpr char kOutputPin = 'Y';
inline constexpr char kClockPin = 'K';

struct CellType {
  std::string_view name;
  /// One character for each site: a letter is the pin of that name, `#` an obstruction on M1,
  /// `=` one on M1 and M2, and `.` nothing. The output comes last.
  std::string_view sites;
};

constexpr bool isPin(char site) { return 'A' <= site && site <= 'Z'; }

inline constexpr std::array<CellType, 12> kLogicCells = {{
    {"INV", "AY"},
    {"BUF", "A#Y"},
    {"NAND2", "ABY"},
    {"NOR2", "A.BY"},
    {"NAND3", "ABCY"},
    {"AND2", "AB#Y"},
    {"AOI21", "AB.CY"},
    {"OAI22", "AB.CDY"},
    {"XOR2", "A#B#.Y"},
    {"MUX2", "A#S#B#Y"},
    {"LATCH", "D#.K#.#Y"},
    {"DFF", "D#.K#.=.#.#Y"},
}};

inline constexpr CellType kClockBuffer = {"CLKBUF", "A#.#Y"};

std::string cellLibraryLefText();

}  // namespace mikami::generate
