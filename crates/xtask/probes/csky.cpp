// Prints each C-SKY CPU that libLLVM knows: its name, its architecture and its features.
#include <cstdint>
#include <cstdio>
#include <vector>

namespace llvm {
struct StringRef {
  const char *data;
  size_t size;
};
template <class T> struct SmallVectorImpl {
  T *data;
  unsigned size, capacity;
};
namespace CSKY {
enum class ArchKind {};
void fillValidCPUArchList(SmallVectorImpl<StringRef> &);
ArchKind parseCPUArch(StringRef);
StringRef getArchName(ArchKind);
uint64_t getDefaultExtensions(StringRef);
bool getExtensionFeatures(uint64_t, std::vector<StringRef> &);
}
}
using namespace llvm;

static void print(StringRef text, char end) { std::printf("%.*s%c", int(text.size), text.data, end); }

int main() {
  static StringRef storage[1024];
  SmallVectorImpl<StringRef> cpus{storage, 0, 1024};
  CSKY::fillValidCPUArchList(cpus);
  for (unsigned index = 0; index < cpus.size; ++index) {
    std::vector<StringRef> features;
    CSKY::getExtensionFeatures(CSKY::getDefaultExtensions(storage[index]), features);
    print(storage[index], '\t');
    print(CSKY::getArchName(CSKY::parseCPUArch(storage[index])), '\t');
    for (StringRef feature : features) print(feature, ' ');
    std::puts("");
  }
}
