// Prints the AMDGPU SelectionDAG nodes inside libLLVM 22 or later, tab-separated:
//
//   profile NAME RESULTS OPERANDS PROPERTIES CONSTRAINTS   each constraint as KIND:VALUE:OTHER:TYPE
//   name NAME                                              every node's name, with a profile or not
//
// The generated table is not exported, so it is found in the loaded library by the names that it
// points to, and described here by its layout in llvm/CodeGen/SDNodeInfo.h.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <link.h>
#include <string>
#include <string_view>
#include <vector>

namespace llvm {
struct EVT {
  uint16_t simple;
  const void *extended = nullptr;
  std::string getEVTString() const;
};
} // namespace llvm

struct Constraint {
  uint8_t kind, value, other, modeCount;
  uint16_t type;
};
struct Node {
  uint16_t results;
  int16_t operands;
  uint32_t properties, flags, targetFlags, name, firstConstraint, constraintCount;
};
struct Table {
  uint64_t count;
  const Node *nodes;
  const char *names;
  size_t namesSize;
  const void *typesByMode;
  const Constraint *constraints;
};

// LLVM has no text for this type. The generator checks the number against the result of LDS.
static const uint16_t pointerType = RELEASE < 23 ? 267 : 271;
static const std::string_view prefix("\0AMDGPUISD::", 12);
static std::vector<std::string_view> constantData, writableData;

static int findSegments(dl_phdr_info *library, size_t, void *) {
  if (!std::strstr(library->dlpi_name, "libLLVM")) return 0;
  for (const ElfW(Phdr) *segment = library->dlpi_phdr; segment != library->dlpi_phdr + library->dlpi_phnum; ++segment)
    if (segment->p_type == PT_LOAD)
      (segment->p_flags & PF_W ? writableData : constantData)
          .emplace_back(reinterpret_cast<const char *>(library->dlpi_addr + segment->p_vaddr), segment->p_filesz);
  return 1;
}

static bool startsNames(const char *text) {
  for (std::string_view segment : constantData)
    if (text >= segment.begin() && text + prefix.size() <= segment.end())
      return std::string_view(text, prefix.size()) == prefix;
  return false;
}

static void printProfiles(const Table &table) {
  for (const Node *node = table.nodes; node != table.nodes + table.count; ++node) {
    std::printf("profile\t%s\t%d\t%d\t%u\t", table.names + node->name, node->results, node->operands, node->properties);
    for (unsigned index = 0; index < node->constraintCount; ++index) {
      const Constraint &constraint = table.constraints[node->firstConstraint + index];
      std::string type = constraint.modeCount             ? "by-mode"
                         : constraint.type == pointerType ? "iPTR"
                         : constraint.type                ? llvm::EVT{constraint.type}.getEVTString()
                                                          : "";
      std::printf("%d:%d:%d:%s ", constraint.kind, constraint.value, constraint.other, type.c_str());
    }
    std::puts("");
  }
}

int main() {
  dl_iterate_phdr(findSegments, nullptr);
  for (std::string_view segment : writableData)
    for (size_t offset = 0; offset + sizeof(Table) <= segment.size(); offset += alignof(Table)) {
      const Table &table = *reinterpret_cast<const Table *>(segment.data() + offset);
      if (table.count > 0 && table.count < 1000 && startsNames(table.names)) printProfiles(table);
    }
  for (std::string_view segment : constantData)
    for (size_t start = 0; (start = segment.find(prefix.substr(1), start)) != segment.npos; ++start)
      std::printf("name\t%s\n", segment.data() + start);
}
