// Prints the AArch64 extensions, architectures and CPUs inside libLLVM, one fact a line.
// Follows llvm/TargetParser/AArch64TargetParser.h.
#include <dlfcn.h>
#include <link.h>

#include "llvm.h"

namespace llvm::AArch64 {
struct ArchInfo;
const ArchInfo *parseArch(StringRef);
const ArchInfo *getArchForCpu(StringRef);
StringRef getArchExtFeature(StringRef);
}
using llvm::StringRef;
using namespace llvm::AArch64;

#if RELEASE < 23
using Text = StringRef;
struct Alias {
  Text text;
  bool is_set;
};
#else
using Text = uint32_t;
using Alias = Text;
#endif

struct Extension {
  Text name;
  Alias alias;
  unsigned id;
  Text arm_names, description, on, off;
};

struct Dependency {
  unsigned needed, by;
};

using Bits = uint64_t[RELEASE < 20 ? 2 : 3];

struct llvm::AArch64::ArchInfo {
  uint32_t version[4];
  int profile;
  Text name, feature;
  Bits extensions;
};

struct Cpu {
  Text name;
#if RELEASE < 23
  const ArchInfo *architecture;
#else
  unsigned architecture;
#endif
  Bits extensions;
};

struct CpuAlias {
  Text name, means;
};

// The elements of an exported array, whose length the symbol table gives.
template <class T> static std::vector<T> array(const std::string &name) {
  void *start = dlsym(RTLD_DEFAULT, ("_ZN4llvm7AArch64" + std::to_string(name.size()) + name + "E").c_str());
  Dl_info where;
  void *symbol;
  dladdr1(start, &where, &symbol, RTLD_DL_SYMENT);
  return {static_cast<T *>(start), static_cast<T *>(start) + static_cast<ElfW(Sym) *>(symbol)->st_size / sizeof(T)};
}

static const std::vector<Extension> extensions = array<Extension>("Extensions");

#if RELEASE < 23
static std::string text(Text text) { return text; }
static std::string text(Alias alias) { return alias.is_set ? text(alias.text) : ""; }
#else
// The string table is not exported. The first extension's feature, `+aes`, shows where it lies.
static std::string text(Text offset) { return getArchExtFeature("aes").data - extensions[0].on + offset; }
#endif

static std::string feature(unsigned id) { return text(extensions[id].on).substr(1); }

static std::string features(const Bits bits) {
  std::string list;
  for (const Extension &extension : extensions)
    if (bits[extension.id / 64] >> extension.id % 64 & 1) list += " " + feature(extension.id);
  return list;
}

int main() {
  for (const Extension &row : extensions)
    print({"extension", feature(row.id), text(row.name), text(row.alias), text(row.arm_names)});
  for (const Dependency &row : array<Dependency>("ExtensionDependencies"))
    print({"needs", feature(row.by), feature(row.needed)});
  for (const CpuAlias &row : array<CpuAlias>("CpuAliases")) print({"alias", text(row.name), text(row.means)});
  for (const Cpu &row : array<Cpu>("CpuInfos")) {
    std::string name = text(row.name);
    print({"cpu", name, text(getArchForCpu(name)->feature).substr(1), features(row.extensions)});
  }

  std::vector<std::string> names = {"armv8-r"};
  for (std::string major : {"armv8", "armv9"})
    for (int minor = 0; minor < 20; ++minor) names.push_back(major + (minor ? "." + std::to_string(minor) : "") + "-a");
  for (const std::string &name : names)
    if (const ArchInfo *row = parseArch(name))
      print({"architecture", text(row->name), text(row->feature).substr(1), features(row->extensions)});
}
