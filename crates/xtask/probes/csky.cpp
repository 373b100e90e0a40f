// Prints each C-SKY CPU that libLLVM knows: its name, its architecture and its features.
// Follows llvm/TargetParser/CSKYTargetParser.h.
#include "llvm.h"

namespace llvm::CSKY {
enum class ArchKind {};
void fillValidCPUArchList(SmallVectorImpl<StringRef> &);
ArchKind parseCPUArch(StringRef);
StringRef getArchName(ArchKind);
uint64_t getDefaultExtensions(StringRef);
bool getExtensionFeatures(uint64_t, std::vector<StringRef> &);
}
using namespace llvm;

int main() {
  SmallVectorImpl<StringRef> cpus;
  CSKY::fillValidCPUArchList(cpus);
  for (StringRef cpu : cpus) {
    std::vector<StringRef> features;
    CSKY::getExtensionFeatures(CSKY::getDefaultExtensions(cpu), features);
    print({cpu, CSKY::getArchName(CSKY::parseCPUArch(cpu)), joined(features)});
  }
}
