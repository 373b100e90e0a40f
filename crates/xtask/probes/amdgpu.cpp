// Prints what LLVM's target parser knows of AMD GPUs and clang does not show: the whole default
// feature map of each processor named in the arguments, and the processors of each `amdgpu` triple.
// Release 23 is packaged without headers, so the few structures needed are described by their layout.
#include <cstdio>
#include <cstring>
#include <string>

namespace llvm {
struct StringRef {
  const char *data;
  size_t size;
  StringRef(const char *text) : data(text), size(std::strlen(text)) {}
};

struct Twine {
  const char *text, *unused[3] = {};
  unsigned char kinds[2] = {3, 1}; // A C string, then nothing.
};

struct Triple {
  enum SubArchType { NoSubArch };
  explicit Triple(const Twine &);
  std::string text;
  int arch;
  SubArchType subarch;
  int others[8];
};

struct MallocAllocator;
struct StringMapImpl {
  struct Entry {
    size_t length;
    bool value;
  };
  StringMapImpl(unsigned capacity, unsigned entrySize);
  Entry **buckets;
  unsigned bucketCount, others[8];
};
template <class Value, class Allocator> struct StringMap : StringMapImpl {
  StringMap() : StringMapImpl(512, sizeof(Entry)) {}
};

namespace AMDGPU {
enum GPUKind : unsigned;
#if RELEASE >= 22
struct Failure {
  int kind;
  const char *text[2];
};
#else
using Failure = void;
#endif
Failure fillAMDGPUFeatureMap(StringRef, const Triple &, StringMap<bool, MallocAllocator> &);
GPUKind parseArchAMDGCN(StringRef);
GPUKind parseArchR600(StringRef);
StringRef getArchNameAMDGCN(GPUKind);
StringRef getArchNameR600(GPUKind);
StringRef getArchNameFromSubArch(Triple::SubArchType);
Triple::SubArchType getSubArch(GPUKind);
Triple::SubArchType getMajorSubArch(Triple::SubArchType);
}
}

using namespace llvm;
using namespace llvm::AMDGPU;

static std::string text(StringRef name) { return {name.data, name.size}; }

static void printProcessor(const char *name) {
  GPUKind gcn = parseArchAMDGCN(name);
  std::string features;
  if (gcn) {
    StringMap<bool, MallocAllocator> map;
    fillAMDGPUFeatureMap(name, Triple(Twine{"amdgcn-amd-amdhsa"}), map);
    for (unsigned index = 0; index < map.bucketCount; ++index)
      if (auto *entry = map.buckets[index]; entry && entry->value)
        features += std::string(reinterpret_cast<const char *>(entry + 1), entry->length) + " ";
  }
  std::string canonical = text(gcn ? getArchNameAMDGCN(gcn) : getArchNameR600(parseArchR600(name)));
  std::printf("processor\t%s\t%s\t%s\n", name, canonical.c_str(), features.c_str());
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
  std::printf("subarch\t%s\t%s\t%s\n", version.c_str(), text(getArchNameFromSubArch(subarch)).c_str(), members.c_str());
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
