// Prints what LLVM's x86 target parser knows of each CPU that it lists, and of each name given as
// an argument: name, listed, 64-bit, tunable, features.
// Follows llvm/TargetParser/X86TargetParser.h.
#include <set>

#include "llvm.h"

namespace llvm::X86 {
int parseArchX86(StringRef name, bool only64Bit);
int parseTuneCPU(StringRef name, bool only64Bit);
void fillValidCPUArchList(SmallVectorImpl<StringRef> &names, bool only64Bit);
void getFeaturesForCPU(StringRef name, SmallVectorImpl<StringRef> &features, bool withPlus);
}
using namespace llvm;

int main(int count, char **arguments) {
  SmallVectorImpl<StringRef> valid;
  X86::fillValidCPUArchList(valid, false);
  std::set<std::string> listed(valid.begin(), valid.end()), names(arguments + 1, arguments + count);
  names.insert(listed.begin(), listed.end());

  auto flag = [](bool value) { return value ? "1" : "0"; };
  for (const std::string &cpu : names) {
    if (!X86::parseArchX86(cpu, false)) continue;
    SmallVectorImpl<StringRef> features;
    X86::getFeaturesForCPU(cpu, features, false);
    print({cpu, flag(listed.count(cpu)), flag(X86::parseArchX86(cpu, true)), flag(X86::parseTuneCPU(cpu, false)),
           joined(features)});
  }
}
