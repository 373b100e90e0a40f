// Runs LLVM's own host detection against made-up CPUs, to learn which CPUID bits it needs for each
// feature and CPU name. Single-stepping finds its `cpuid` and `xgetbv` instructions, which are then
// replaced, in this process only, by traps that answer from `machine`.
//
// Prints "order NAMES", "feature NAME NEEDS NEEDS_ONE ASKED_IF" and "cpu VENDOR FAMILY MODEL RANK NAME NEEDS".
// Follows llvm/TargetParser/Host.h.
#include <sys/mman.h>
#include <ucontext.h>

#include <array>
#include <csignal>
#include <map>

#include "llvm.h"

namespace llvm::sys {
StringRef getHostCPUName();
StringMap<bool> getHostCPUFeatures();
}

// A word of the machine: leaf, subleaf and register. XCR0 is register 4.
using Word = std::array<unsigned, 3>;
using Bit = std::pair<Word, int>;
using Bits = std::vector<Bit>;
static const Word XCR0{0, 0, 4};

static struct Machine {
  const char *vendor = "GenuineIntel";
  unsigned signature = 0x600;
  std::map<Word, unsigned> words;
} machine;
static bool exploring = true;
static std::map<greg_t, bool> isCpuid;

static unsigned read(Word word) {
  auto [leaf, subleaf, index] = word;
  if (word != XCR0 && leaf == 0) return index ? reinterpret_cast<const unsigned *>(machine.vendor)[index == 1 ? 0 : 4 - index] : 0xff;
  if (leaf == 0x80000000) return 0x800000ff;
  if (leaf == 1 && index == 0) return machine.signature;
  if (leaf == 7 && subleaf == 0 && index == 0) return 2;
  return exploring ? machine.words.emplace(word, ~0u).first->second : machine.words[word];
}

static void answer(greg_t *registers) {
  if (isCpuid[registers[REG_RIP]]) {
    unsigned leaf = registers[REG_RAX], subleaf = leaf == 7 || leaf == 0xd || leaf == 0x1e ? registers[REG_RCX] : 0;
    int names[] = {REG_RAX, REG_RBX, REG_RCX, REG_RDX};
    for (unsigned index = 0; index < 4; ++index) registers[names[index]] = read({leaf, subleaf, index});
    registers[REG_RIP] += 2;
  } else {
    registers[REG_RAX] = read(XCR0);
    registers[REG_RDX] = 0;
    registers[REG_RIP] += 3;
  }
}

static void onSignal(int signal, siginfo_t *, void *context) {
  greg_t *registers = static_cast<ucontext_t *>(context)->uc_mcontext.gregs;
  if (signal == SIGILL) return answer(registers);
  auto *code = reinterpret_cast<unsigned char *>(registers[REG_RIP]);
  if (code[0] != 0x0f || (code[1] != 0xa2 && (code[1] != 0x01 || code[2] != 0xd0))) return;
  isCpuid[registers[REG_RIP]] = code[1] == 0xa2;
  mprotect(reinterpret_cast<void *>(registers[REG_RIP] & -4096), 8192, PROT_READ | PROT_WRITE | PROT_EXEC);
  code[1] = 0x0b;
}

// The handlers may allocate, since they do so only at an instruction of the detection, never inside malloc.
static void singleStep(bool on) {
  asm volatile("sub $128, %%rsp; pushfq; andq $~0x100, (%%rsp); orq %0, (%%rsp); popfq; add $128, %%rsp"
               :
               : "r"(on ? 0x100ul : 0ul)
               : "memory", "cc");
}

static std::map<std::string, bool> features() {
  auto entries = llvm::sys::getHostCPUFeatures().entries();
  return {entries.begin(), entries.end()};
}

static std::string cpuName() { return llvm::sys::getHostCPUName(); }

static void flip(Bit bit) { machine.words[bit.first] ^= 1u << bit.second; }

static void fill(unsigned value) {
  for (auto &word : machine.words) word.second = value;
}

static Bits allBits() {
  Bits bits;
  for (auto &word : machine.words)
    for (int bit = 0; bit < 32; ++bit) bits.push_back({word.first, bit});
  return bits;
}

static std::string text(const Bits &bits) {
  std::string names;
  for (auto &[word, bit] : bits) {
    char name[32];
    if (word == XCR0) std::sprintf(name, " xcr0.%d", bit);
    else std::sprintf(name, " %x.%u.%c%d", word[0], word[1], "abcd"[word[2]], bit);
    names += name;
  }
  return names.empty() ? names : names.substr(1);
}

// How many features each bit is needed for. The bit with the fewest is the most specific.
static std::map<Bit, int> weights;

static void printFeatures() {
  std::map<std::string, Bits> needs, askedIf;
  std::vector<std::string> order;
  for (auto &[name, on] : llvm::sys::getHostCPUFeatures().entries()) order.push_back(name);
  print({"order", joined(order)});
  auto everything = features();
  for (Bit bit : allBits()) {
    flip(bit);
    auto found = features();
    for (auto &[name, on] : everything) {
      if (!found.count(name)) askedIf[name].push_back(bit);
      else if (on && !found[name]) needs[name].push_back(bit), ++weights[bit];
    }
    flip(bit);
  }
  for (auto &[name, on] : everything) {
    Bits needsOne;
    fill(0);
    for (Bit bit : needs[name]) flip(bit);
    for (Bit bit : askedIf[name]) flip(bit);
    if (!features()[name])
      for (Bit bit : allBits()) {
        flip(bit);
        if (features()[name]) needsOne.push_back(bit);
        flip(bit);
      }
    print({"feature", name, on ? text(needs[name]) : "never", text(needsOne), text(askedIf[name])});
  }
}

// The names that the model gets as it loses one feature after another, each with the bits that it needs.
static std::vector<std::pair<std::string, Bits>> ladder() {
  std::vector<std::pair<std::string, Bits>> rungs;
  for (fill(~0u);;) {
    auto &[name, needs] = rungs.emplace_back(cpuName(), Bits{});
    for (auto &[bit, weight] : weights) {
      if (!(machine.words[bit.first] >> bit.second & 1)) continue;
      flip(bit);
      if (cpuName() != name) needs.push_back(bit);
      flip(bit);
    }
    if (needs.empty()) return rungs;
    Bit rarest = needs[0];
    for (Bit bit : needs)
      if (weights[bit] < weights[rarest]) rarest = bit;
    flip(rarest);
  }
}

static void printCpus() {
  std::map<std::string, std::vector<std::pair<std::string, Bits>>> ladders;
  for (const char *vendor : {"AuthenticAMD", "GenuineIntel", "HygonGenuine"})
    for (unsigned family = 3; family < 32; ++family)
      for (unsigned model = 0; model < (family == 6 || family >= 15 ? 256 : 16); ++model) {
        machine.vendor = vendor;
        machine.signature = (model & 15) << 4 | (model >> 4) << 16 | (family < 15 ? family << 8 : 0xf00 | (family - 15) << 20);
        fill(~0u);
        std::string richest = cpuName();
        if (richest == "generic") continue;
        fill(0);
        std::string poorest = cpuName();
        auto &rungs = ladders[richest + " " + poorest];
        if (rungs.empty()) rungs = richest == poorest ? decltype(ladder()){{richest, {}}} : ladder();
        for (size_t rank = 0; rank < rungs.size(); ++rank)
          if (rungs[rank].first != "generic")
            std::printf("cpu\t%s\t%u\t%u\t%zu\t%s\t%s\n", vendor, family, model, rank, rungs[rank].first.c_str(),
                        text(rungs[rank].second).c_str());
      }
}

int main() {
  struct sigaction action = {};
  action.sa_sigaction = onSignal;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGTRAP, &action, nullptr);
  sigaction(SIGILL, &action, nullptr);
  features();  // Binds the symbols that detection calls, which would be slow to step through.
  singleStep(true);
  llvm::sys::getHostCPUName();
  llvm::sys::getHostCPUFeatures();
  singleStep(false);
  exploring = false;
  printFeatures();
  printCpus();
}
