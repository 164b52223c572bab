#include "agal_vm/opcodes.h"

#include <stdexcept>
#include <string>

namespace s3dref::agal {
namespace {

constexpr auto kOpcodesByCode = [] {
  std::array<const OpcodeInfo*, static_cast<int>(Opcode::tld) + 1> table{};
  for (const OpcodeInfo& info : kOpcodes) table[static_cast<int>(info.opcode)] = &info;
  return table;
}();

}  // namespace

const OpcodeInfo* findOpcode(std::uint32_t code) {
  return code < kOpcodesByCode.size() ? kOpcodesByCode[code] : nullptr;
}

const OpcodeInfo* findOpcode(std::string_view name) {
  for (const OpcodeInfo& info : kOpcodes) {
    if (info.name == name) return &info;
  }
  return nullptr;
}

const OpcodeInfo& infoOf(Opcode opcode) { return *kOpcodesByCode[static_cast<int>(opcode)]; }

void unexpectedOpcode(Opcode opcode) {
  throw std::logic_error("opcode " + std::to_string(static_cast<int>(opcode)) + " cannot be run here");
}

}  // namespace s3dref::agal
