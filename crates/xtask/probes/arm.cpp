// Prints what libLLVM knows of 32-bit ARM architectures, CPUs, FPUs and extensions, one fact a
// line. The first word says what kind of fact it is.
// Follows llvm/TargetParser/ARMTargetParser.h.
#include "llvm.h"

namespace llvm::ARM {
enum class ArchKind {};
enum FPUKind : unsigned {};
using Features = std::vector<StringRef>;
ArchKind parseArch(StringRef), parseCPUArch(StringRef);
FPUKind parseFPU(StringRef), getDefaultFPU(StringRef, ArchKind);
unsigned parseArchVersion(StringRef), parseArchProfile(StringRef);
StringRef getArchName(ArchKind), getSubArch(ArchKind), getArchSynonym(StringRef), getDefaultCPU(StringRef);
StringRef getFPUName(FPUKind), getArchExtName(uint64_t);
uint64_t getDefaultExtensions(StringRef, ArchKind), parseHWDiv(StringRef);
bool getFPUFeatures(FPUKind, Features &), getExtensionFeatures(uint64_t, Features &);
bool getHWDivFeatures(uint64_t, Features &);
bool appendArchExtFeatures(StringRef, ArchKind, StringRef, Features &, FPUKind &);
void fillValidCPUArchList(SmallVectorImpl<StringRef> &);
}

using namespace llvm::ARM;
using std::string;

static string withSign(const Features &features, char sign) {
  string names;
  for (string feature : features)
    if (feature[0] == sign) names += feature.substr(1) + " ";
  return names;
}

// The FPU that an extension such as `fp.dp` selects, or nothing if the extension is refused.
static string fpuAfter(const string &extension, const string &cpu, ArchKind architecture) {
  Features unused;
  FPUKind fpu{};
  return appendArchExtFeatures(cpu, architecture, extension, unused, fpu) ? string(getFPUName(fpu)) : "";
}

static void printWithDefaults(std::vector<string> cells, const string &cpu, ArchKind architecture) {
  Features extensions;
  getExtensionFeatures(getDefaultExtensions(cpu, architecture), extensions);
  string fpu = fpuAfter("fp", cpu, architecture);
  print({"precision", fpu, fpuAfter("fp.dp", cpu, architecture), fpuAfter("nofp.dp", cpu, architecture)});
  cells.push_back(fpu);
  cells.push_back(withSign(extensions, '+'));
  print(cells);
}

static void printSpelling(const string &spelling) {
  if (parseArch(spelling) != ArchKind{}) print({"spelling", spelling, getArchName(parseArch(spelling))});
}

// Short names are tried exhaustively, since no function lists the synonyms.
static void printSynonyms(const string &name, int lettersLeft) {
  if (string(getArchSynonym(name)) != name) printSpelling(name);
  if (lettersLeft)
    for (char letter : string("abcdefghijklmnopqrstuvwxyz-")) printSynonyms(name + letter, lettersLeft - 1);
}

static void printArchitectures() {
  std::vector<string> names;
  // The list has no published length. It ends with Apple's two architectures.
  for (int kind = 1; names.empty() || names.back() != "armv7k"; ++kind) {
    string name = getArchName(ArchKind(kind));
    names.push_back(name);
    string profile = (const char *[]){"", "a", "r", "m"}[parseArchProfile(name)];
    string version = std::to_string(parseArchVersion(name));
    printWithDefaults({"architecture", name, getSubArch(ArchKind(kind)), version, profile, getDefaultCPU(name)},
                      "generic", ArchKind(kind));
    printSpelling(name.substr(name.find("arm") == 0 ? 3 : 0));
    printSpelling(getSubArch(ArchKind(kind)));
  }
  // Any tail of a name stands for it. Those that several names share need a ruling.
  for (const string &name : names)
    for (const string &other : names)
      for (size_t size = 1; name < other && size <= name.size() && size <= other.size(); ++size)
        if (name.substr(name.size() - size) == other.substr(other.size() - size))
          printSpelling(name.substr(name.size() - size));
  for (char version = '2'; version <= '9'; ++version) printSynonyms(string("v") + version, 3);
  for (string name : {"aarch64", "arm64"}) printSpelling(name);
}

static void printCpus() {
  llvm::SmallVectorImpl<llvm::StringRef> cpus;
  fillValidCPUArchList(cpus);
  for (string cpu : cpus) printWithDefaults({"cpu", cpu, getArchName(parseCPUArch(cpu))}, cpu, parseCPUArch(cpu));
}

static void printFpu(const string &name) {
  Features features;
  if (getFPUFeatures(parseFPU(name), features))
    print({"fpu", name, getFPUName(parseFPU(name)), withSign(features, '+'), withSign(features, '-')});
}

static void printFpus() {
  for (unsigned kind = 1; getFPUName(FPUKind(kind)).size; ++kind) printFpu(getFPUName(FPUKind(kind)));
  for (string stem : {"fp", "fpv", "vfp", "vfpv", "neon-vfp", "neon-vfpv"})
    for (char version = '2'; version <= '5'; ++version)
      for (string registers : {"", "-d16", "-sp-d16", "-dp-d16"}) printFpu(stem + version + registers);
}

static void printExtension(const string &name) {
  for (string spelling : {name, "no" + name}) {
    Features features;
    FPUKind fpu{};
    if (appendArchExtFeatures("generic", parseArch("armv8-a"), spelling, features, fpu))
      print({"extension", spelling, withSign(features, '+'), withSign(features, '-')});
  }
}

static void printExtensions() {
  // An extension is named by up to three bits.
  const uint64_t one = 1;
  for (int first = 0; first < 64; ++first)
    for (int second = first; second < 64; ++second)
      for (int third = second; third < 64; ++third)
        printExtension(getArchExtName(one << first | one << second | one << third));
  for (string name : {"none", "arm", "thumb", "arm,thumb", "thumb,arm"}) {
    Features features;
    if (getHWDivFeatures(parseHWDiv(name), features))
      print({"divider", name, withSign(features, '+'), withSign(features, '-')});
  }
}

int main() {
  printArchitectures();
  printCpus();
  printFpus();
  printExtensions();
}
