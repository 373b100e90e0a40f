// Prints what LLVM's target parser knows of AMD GPUs and clang does not show: the whole default
// feature map of each processor named in the arguments, and the processors of each `amdgpu` triple.
// Follows llvm/TargetParser/TargetParser.h.
#include "llvm.h"

namespace llvm::AMDGPU {
enum GPUKind : unsigned;
#if RELEASE >= 22
struct Failure {
  int kind;
  const char *text[2];
};
#else
using Failure = void;
#endif
Failure fillAMDGPUFeatureMap(StringRef, const Triple &, StringMap<bool> &);
GPUKind parseArchAMDGCN(StringRef);
GPUKind parseArchR600(StringRef);
StringRef getArchNameAMDGCN(GPUKind);
StringRef getArchNameR600(GPUKind);
StringRef getArchNameFromSubArch(Triple::SubArchType);
Triple::SubArchType getSubArch(GPUKind);
Triple::SubArchType getMajorSubArch(Triple::SubArchType);
}

using namespace llvm;
using namespace llvm::AMDGPU;

static void printProcessor(const char *name) {
  GPUKind gcn = parseArchAMDGCN(name);
  std::string features;
  if (gcn) {
    StringMap<bool> map;
    fillAMDGPUFeatureMap(name, Triple(Twine{"amdgcn-amd-amdhsa"}), map);
    for (auto &[feature, on] : map.entries())
      if (on) features += feature + " ";
  }
  print({"processor", name, gcn ? getArchNameAMDGCN(gcn) : getArchNameR600(parseArchR600(name)), features});
}

#if RELEASE >= 23
static void printSubarch(const std::string &version, char **names) {
  Triple::SubArchType subarch = Triple(Twine{("amdgpu" + version).c_str()}).subarch;
  if (!subarch) return;
  std::string members;
  for (; *names; ++names) {
    Triple::SubArchType own = getSubArch(parseArchAMDGCN(*names));
    if (own && (own == subarch || getMajorSubArch(own) == subarch)) members += std::string(*names) + " ";
  }
  print({"subarch", version, getArchNameFromSubArch(subarch), members});
}
#endif

int main(int, char **arguments) {
  for (char **name = arguments + 1; *name; ++name) printProcessor(*name);
#if RELEASE >= 23
  for (int major = 1; major < 30; ++major) {
    printSubarch(std::to_string(major), arguments + 1);
    for (char minor : std::string("0123456789")) {
      std::string version = std::to_string(major) + "." + minor;
      printSubarch(version, arguments + 1);
      for (char stepping : std::string("0123456789abcdef")) printSubarch(version + stepping, arguments + 1);
    }
  }
#endif
}
