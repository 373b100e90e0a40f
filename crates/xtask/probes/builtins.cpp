// Prints the builtins inside libclang-cpp as "TRIPLE NAME TYPE ATTRIBUTES LANGUAGES FEATURES" lines,
// tab-separated, for each triple given. Those of every target come first, under the triple "any".
// Follows clang/Basic/Builtins.h.
#include "clang.h"

namespace clang {
struct CompilerInvocationBase {
  CompilerInvocationBase();
  std::shared_ptr<void> language;
  std::shared_ptr<TargetOptions> target;
  uint64_t others[64];
};

namespace Builtin {
#if RELEASE < 21
struct Info {
  llvm::StringRef name;
  const char *type, *attributes, *features;
  uint16_t header, languages;
};
struct Context {
  const Info *target = nullptr;
  size_t targetCount = 0;
  uint64_t others[2] = {};
  const Info &getRecord(unsigned id) const;
  void InitializeTarget(const TargetInfo &, const TargetInfo *);
};
#else
struct Info {
  unsigned name, type, attributes, features;
  uint16_t header, languages;
};
struct Shard {
  const llvm::StringRef *strings;
  const Info *infos;
  size_t count;
  llvm::StringRef prefix;
};
struct Shards {
  const Shard *data;
  unsigned size, capacity;
  Shard first;
};
struct Context {
  Context();
  Shards shared, target;
  uint64_t others[16];
  void InitializeTarget(const TargetInfo &, const TargetInfo *);
};
#endif
} // namespace Builtin
} // namespace clang
using namespace clang;

static void print(const char *triple, const std::string &name, const char *type, const char *attributes,
                  unsigned languages, const char *features) {
  std::printf("%s\t%s\t%s\t%s\t%u\t%s\n", triple, name.c_str(), type, attributes, languages, features ? features : "");
}

#if RELEASE < 21
static void print(const char *triple, const Builtin::Info &info) {
  print(triple, info.name.str(), info.type, info.attributes, info.languages, info.features);
}
#else
static void print(const char *triple, const Builtin::Shards &shards) {
  for (const Builtin::Shard *shard = shards.data; shard != shards.data + shards.size; ++shard)
    for (const Builtin::Info *info = shard->infos; info != shard->infos + shard->count; ++info) {
      const char *text = shard->strings->data;
      if (info->name)
        print(triple, shard->prefix.str() + (text + info->name), text + info->type, text + info->attributes,
              info->languages, text + info->features);
    }
}
#endif

int main(int count, char **triples) {
  for (int index = 1; index < count; ++index) {
    DiagnosticsEngine diagnostics;
    CompilerInvocationBase invocation;
    invocation.target->triple = triples[index];
    Builtin::Context builtins;
#if RELEASE < 21
    builtins.InitializeTarget(*TargetInfo::CreateTargetInfo(diagnostics, invocation.target), nullptr);
    for (unsigned id = 1; index == 1 && &builtins.getRecord(id) != builtins.target; ++id)
      print("any", builtins.getRecord(id));
    for (size_t i = 0; i < builtins.targetCount; ++i) print(triples[index], builtins.target[i]);
#else
    builtins.InitializeTarget(*TargetInfo::CreateTargetInfo(diagnostics, *invocation.target), nullptr);
    if (index == 1) print("any", builtins.shared);
    print(triples[index], builtins.target);
#endif
  }
}
