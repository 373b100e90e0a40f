// Answers questions about RISC-V ISA strings and CPUs from libLLVM. The argument is a file with one
// `QUESTION TEXT` a line; each gets one line back, which starts with `!` if LLVM refuses the text.
// Release 23 is packaged without headers, so the types are described by their layout.
#include <cstdio>
#include <cstring>
#include <string>

namespace llvm {
struct StringRef {
  const char *data;
  size_t size;
};

template <class T> struct SmallVectorImpl {
  T *data = storage;
  unsigned size = 0, capacity = 512;
  T storage[512];
};

// The destructors make these come back through memory, as the real types do.
struct Error {
  void *payload;
  ~Error() {}
};
struct RISCVISAInfo;
struct Parsed {
  RISCVISAInfo *isa;
  bool failed : 1;
  ~Parsed() {}
};

struct RISCVISAInfo {
  static Parsed parseArchString(StringRef, bool, bool);
  static Parsed parseNormalizedArchString(StringRef);
  void updateImplication();
  void updateCombination();
  Error checkDependency();
  std::string toString() const;
};

namespace RISCV {
StringRef getMArchFromMcpu(StringRef);
bool hasFastScalarUnalignedAccess(StringRef);
bool hasFastVectorUnalignedAccess(StringRef);
void fillValidTuneCPUArchList(SmallVectorImpl<StringRef> &, bool);
void getCPUConfigurableTuneFeatures(StringRef, SmallVectorImpl<StringRef> &);
Error parseTuneFeatureString(StringRef, StringRef, SmallVectorImpl<std::string> &);
}
}
using namespace llvm;

static std::string owned(StringRef text) { return {text.data, text.size}; }
static std::string owned(const std::string &text) { return text; }

template <class T> static std::string joined(const SmallVectorImpl<T> &list) {
  std::string text;
  for (unsigned index = 0; index < list.size; ++index) text += (index ? " " : "") + owned(list.data[index]);
  return text;
}

static std::string answer(const std::string &question, StringRef text) {
  if (question == "cpu")
    return owned(RISCV::getMArchFromMcpu(text)) + (RISCV::hasFastScalarUnalignedAccess(text) ? " scalar" : "") +
           (RISCV::hasFastVectorUnalignedAccess(text) ? " vector" : "");
  if (question == "tunings" || question == "directives") {
    SmallVectorImpl<StringRef> names;
    if (question == "tunings") RISCV::fillValidTuneCPUArchList(names, owned(text) == "64");
#if RELEASE >= 23
    else RISCV::getCPUConfigurableTuneFeatures(text, names);
#endif
    return joined(names);
  }
#if RELEASE >= 23
  if (question == "directive") {
    SmallVectorImpl<std::string> features;
    return RISCV::parseTuneFeatureString({"", 0}, text, features).payload ? "!" : joined(features);
  }
#endif
  // `parse` does everything. The other questions apply one step to exactly the extensions written.
  Parsed parsed =
      question == "parse" ? RISCVISAInfo::parseArchString(text, true, true) : RISCVISAInfo::parseNormalizedArchString(text);
  if (parsed.failed) return "!";
  if (question == "imply") parsed.isa->updateImplication();
  if (question == "combine") parsed.isa->updateCombination();
  if (question == "check") return parsed.isa->checkDependency().payload ? "!" : "";
  return parsed.isa->toString();
}

int main(int, char **arguments) {
  std::FILE *questions = std::fopen(arguments[1], "r");
  static char line[1 << 16];
  while (questions && std::fgets(line, sizeof line, questions)) {
    const char *text = std::strchr(line, ' ') + 1;
    std::puts(answer({line, size_t(text - line - 1)}, {text, std::strcspn(text, "\n")}).c_str());
  }
}
