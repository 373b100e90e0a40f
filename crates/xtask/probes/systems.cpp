// For each triple among the arguments, prints the classes that clang's front end builds its target
// from, most derived first. The names come from the run-time type information in libclang-cpp.
// Follows clang/Basic/TargetInfo.h and clang/Frontend/CompilerInstance.h.
#include <cstdlib>
#include <cxxabi.h>
#include <typeinfo>

#include "clang.h"

namespace clang {
struct DiagnosticOptions {
  unsigned references = 1;
  char rest[4096] = {};
};
struct DiagnosticConsumer;
struct CodeGenOptions;
struct CompilerInstance {
  struct Engine {
    DiagnosticsEngine *pointer;
    ~Engine() {}
  };
  static Engine createDiagnostics(DiagnosticOptions *, DiagnosticConsumer *, bool, const CodeGenOptions *);
};
namespace targets {
std::unique_ptr<TargetInfo> AllocateTarget(const llvm::Triple &, const TargetOptions &);
}
}
using namespace clang;

static std::unique_ptr<TargetInfo> allocate(const char *triple) {
#if RELEASE < 20
  // This release does not export the allocation by itself.
  static DiagnosticOptions options;
  static const auto engine = CompilerInstance::createDiagnostics(&options, nullptr, false, nullptr);
  const auto request = std::make_shared<TargetOptions>(TargetOptions{triple});
  return std::unique_ptr<TargetInfo>(TargetInfo::CreateTargetInfo(*engine.pointer, request));
#else
  return targets::AllocateTarget(llvm::Triple(llvm::Twine{triple}), {});
#endif
}

int main(int count, char **triples) {
  for (int index = 1; index < count; ++index) {
    const auto target = allocate(triples[index]);
    for (const std::type_info *type = target ? &typeid(*target) : nullptr; type;) {
      char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
      std::printf("%s\t", name);
      std::free(name);
      const auto *derived = dynamic_cast<const abi::__si_class_type_info *>(type);
      type = derived ? derived->__base_type : nullptr;
    }
    std::puts("");
  }
}
