// Asks libLLVM about its backends. Follows llvm/MC/MCSubtargetInfo.h and llvm/MC/TargetRegistry.h.
//
//   tables TRIPLE   "feature NAME IMPLIED" and "cpu NAME FEATURES TUNING" lines, tab-separated
//   enabled FILE    for each "TRIPLE CPU FEATURES" line, the features that the backend has on, less
//                   those that only the CPU's tuning brings; "!" if there is no such subtarget
#include <dlfcn.h>
#include <fstream>
#include <set>
#include <sstream>

#include "llvm.h"

struct Bits {
  uint64_t words[RELEASE < 21 ? 5 : 6]; // MAX_SUBTARGET_WORDS
  bool has(unsigned bit) const { return words[bit / 64] >> bit % 64 & 1; }
};

#if RELEASE < 23
struct Feature {
  const char *key, *description;
  unsigned bit;
  Bits implies;
  const char *name() const { return key; }
};
struct Cpu {
  const char *key;
  Bits features, tuning;
  const void *schedule;
  const char *name() const { return key; }
};
#else
struct Feature {
  uint16_t key, description;
  unsigned bit;
  Bits implies;
  const char *name() const { return reinterpret_cast<const char *>(this) + key; }
};
struct Cpu {
  uint16_t key, schedule;
  Bits features, tuning;
  const char *name() const { return reinterpret_cast<const char *>(this) + key; }
};
#endif

namespace llvm {
struct MCSubtargetInfo {
  const void *vtable;
  Triple triple;
  std::string cpu, tuneCpu;
#if RELEASE >= 20
  ArrayRef<char> cpuNames;
#endif
  ArrayRef<Feature> features;
  ArrayRef<Cpu> cpus;
  bool checkFeatures(StringRef) const;
  void setDefaultFeatures(StringRef cpu, StringRef tuneCpu, StringRef features);
};
} // namespace llvm

using Subtarget = llvm::MCSubtargetInfo;
struct Target {
  const void *earlier[11];
  Subtarget *(*createSubtarget)(const llvm::Triple &, llvm::StringRef, llvm::StringRef);
};
extern "C" int LLVMGetTargetFromTriple(const char *, Target **, char **);

static Subtarget *create(const std::string &triple, const std::string &cpu, const std::string &features) {
  Target *target;
  char *error;
  if (LLVMGetTargetFromTriple(triple.c_str(), &target, &error)) return nullptr;
  return target->createSubtarget(llvm::Triple(llvm::Twine{triple.c_str()}), cpu, features);
}

static std::string names(const Subtarget &subtarget, const Bits &bits) {
  std::vector<std::string> names;
  for (const Feature &feature : subtarget.features)
    if (bits.has(feature.bit)) names.push_back(feature.name());
  return joined(names);
}

static void printTables(const Subtarget &subtarget) {
  for (const Feature &feature : subtarget.features) print({"feature", feature.name(), names(subtarget, feature.implies)});
  for (const Cpu &cpu : subtarget.cpus)
    print({"cpu", cpu.name(), names(subtarget, cpu.features), names(subtarget, cpu.tuning)});
}

static std::set<std::string> featuresOn(const Subtarget &subtarget) {
  std::set<std::string> on;
  for (const Feature &feature : subtarget.features)
    if (subtarget.checkFeatures("+" + std::string(feature.name()))) on.insert(feature.name());
  return on;
}

static std::string enabled(const std::string &triple, const std::string &cpu, const std::string &features) {
  Subtarget *subtarget = create(triple, cpu, features);
  if (!subtarget) return "!";
  auto tunedFor = [&](const std::string &tuneCpu) {
    subtarget->setDefaultFeatures(cpu, tuneCpu, features);
    return featuresOn(*subtarget);
  };
  const std::set<std::string> everything = featuresOn(*subtarget), tuned = tunedFor(cpu), untuned = tunedFor("");
  std::vector<std::string> names;
  for (const std::string &name : everything)
    if (untuned.count(name) || !tuned.count(name)) names.push_back(name);
  return joined(names, ",");
}

int main(int count, char **words) {
  if (count != 3) return 2;
  for (std::string backend : {"AArch64", "AMDGPU", "ARM", "AVR", "BPF", "Hexagon", "Lanai", "LoongArch", "Mips", "MSP430",
                              "NVPTX", "PowerPC", "RISCV", "Sparc", "SPIRV", "SystemZ", "VE", "WebAssembly", "X86", "XCore"})
    for (const char *part : {"TargetInfo", "TargetMC"})
      if (void *initialize = dlsym(RTLD_DEFAULT, ("LLVMInitialize" + backend + part).c_str()))
        reinterpret_cast<void (*)()>(initialize)();

  if (words[1] == std::string("tables")) {
    if (const Subtarget *subtarget = create(words[2], "", "")) printTables(*subtarget);
    return 0;
  }
  std::ifstream questions(words[2]);
  for (std::string line; std::getline(questions, line);) {
    std::istringstream cells(line);
    std::string triple, cpu, features;
    for (std::string *cell : {&triple, &cpu, &features}) std::getline(cells, *cell, '\t');
    std::puts(enabled(triple, cpu, features).c_str());
  }
}
