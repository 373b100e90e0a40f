// Answers questions about RISC-V ISA strings and CPUs from libLLVM. The argument is a file with one
// `QUESTION TEXT` a line; each gets one line back, which starts with `!` if LLVM refuses the text.
// Follows llvm/TargetParser/RISCVISAInfo.h and RISCVTargetParser.h.
#include <fstream>

#include "llvm.h"

namespace llvm {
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

static std::string answer(const std::string &question, StringRef text) {
  if (question == "cpu")
    return RISCV::getMArchFromMcpu(text).str() + (RISCV::hasFastScalarUnalignedAccess(text) ? " scalar" : "") +
           (RISCV::hasFastVectorUnalignedAccess(text) ? " vector" : "");
  if (question == "tunings" || question == "directives") {
    SmallVectorImpl<StringRef> names;
    if (question == "tunings") RISCV::fillValidTuneCPUArchList(names, text.str() == "64");
#if RELEASE >= 23
    else RISCV::getCPUConfigurableTuneFeatures(text, names);
#endif
    return joined(names);
  }
#if RELEASE >= 23
  if (question == "directive") {
    SmallVectorImpl<std::string> features;
    return RISCV::parseTuneFeatureString("", text, features).payload ? "!" : joined(features);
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
  std::ifstream questions(arguments[1]);
  for (std::string question, text; std::getline(questions, question, ' ') && std::getline(questions, text);)
    print({answer(question, text)});
}
