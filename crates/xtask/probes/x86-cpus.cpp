// Prints what LLVM's x86 target parser knows of each CPU that it lists, and of each name given as
// an argument: name, listed, 64-bit, tunable, features.
#include <cstdio>
#include <cstring>
#include <set>
#include <string>

namespace llvm {
struct StringRef {
  const char *data;
  size_t size;
};

template <class T> struct SmallVectorImpl {
  T *data = storage;
  unsigned size = 0, capacity = 1024;
  T storage[1024];
};

namespace X86 {
int parseArchX86(StringRef name, bool only64Bit);
int parseTuneCPU(StringRef name, bool only64Bit);
void fillValidCPUArchList(SmallVectorImpl<StringRef> &names, bool only64Bit);
void getFeaturesForCPU(StringRef name, SmallVectorImpl<StringRef> &features, bool withPlus);
}
}

using namespace llvm;

int main(int count, char **arguments) {
  SmallVectorImpl<StringRef> valid;
  X86::fillValidCPUArchList(valid, false);
  std::set<std::string> listed, names(arguments + 1, arguments + count);
  for (unsigned i = 0; i < valid.size; ++i) listed.emplace(valid.data[i].data, valid.data[i].size);
  names.insert(listed.begin(), listed.end());

  for (const std::string &name : names) {
    StringRef cpu{name.data(), name.size()};
    if (!X86::parseArchX86(cpu, false)) continue;
    std::printf("%s\t%d\t%d\t%d\t", name.c_str(), listed.count(name) != 0, X86::parseArchX86(cpu, true) != 0,
                X86::parseTuneCPU(cpu, false) != 0);
    SmallVectorImpl<StringRef> features;
    X86::getFeaturesForCPU(cpu, features, false);
    for (unsigned i = 0; i < features.size; ++i) std::printf("%.*s ", int(features.data[i].size), features.data[i].data);
    std::puts("");
  }
}
