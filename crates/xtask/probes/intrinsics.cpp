// Prints the intrinsics inside libLLVM. Follows llvm/IR/Intrinsics.h.
//
//   intrinsic NAME TYPES ATTRIBUTES   TYPES are LLVM's descriptors, as KIND:VALUE:SCALABLE
//   builtin NAME INTRINSIC            for each "PREFIX NAME" line of the file given
#include <fstream>

#include "llvm.h"

namespace llvm {
struct LLVMContext;
struct AttributeSet {
  const void *node;
  std::string getAsString(bool inGroup) const;
};
struct AttributeList {
  const void *node;
  AttributeSet getFnAttrs() const;
};

namespace Intrinsic {
struct IITDescriptor {
  unsigned kind, value;
  bool scalable;
};
StringRef getBaseName(unsigned id);
#if RELEASE < 20
unsigned getIntrinsicForClangBuiltin(const char *prefix, StringRef name);
#else
unsigned getIntrinsicForClangBuiltin(StringRef prefix, StringRef name);
#endif
#if RELEASE < 21
AttributeList getAttributes(LLVMContext &, unsigned id);
static AttributeSet getFnAttributes(LLVMContext &context, unsigned id) { return getAttributes(context, id).getFnAttrs(); }
#else
AttributeSet getFnAttributes(LLVMContext &, unsigned id);
#endif
#if RELEASE < 23
void getIntrinsicInfoTableEntries(unsigned id, SmallVectorImpl<IITDescriptor> &);
static bool describe(unsigned id, SmallVectorImpl<IITDescriptor> &types) {
  getIntrinsicInfoTableEntries(id, types);
  return false;
}
#else
struct Description {
  bool isVariadic;
  unsigned parameterCount;
  const IITDescriptor *data;
  size_t size;
};
Description getIntrinsicInfoTableEntries(unsigned id, SmallVectorImpl<IITDescriptor> &);
// Returns whether the descriptor for `...` was left out of the types.
static bool describe(unsigned id, SmallVectorImpl<IITDescriptor> &types) {
  Description description = getIntrinsicInfoTableEntries(id, types);
  types.size = description.size;
  return description.isVariadic;
}
#endif
} // namespace Intrinsic
} // namespace llvm
using namespace llvm::Intrinsic;

extern "C" llvm::LLVMContext *LLVMContextCreate();

int main(int count, char **words) {
  if (count != 2) return 2;
  llvm::LLVMContext &context = *LLVMContextCreate();
  // The number of intrinsics is not exported, but XCore's come last.
  for (unsigned id = 1; getBaseName(id).str().rfind("llvm.xcore.", 0) != 0; ++id) {
    llvm::SmallVectorImpl<IITDescriptor> types;
    bool isVariadic = describe(id, types);
    std::printf("intrinsic\t%s\t", getBaseName(id).str().c_str());
    for (const IITDescriptor &type : types) std::printf("%u:%u:%d ", type.kind, type.value, type.scalable);
    std::printf("%s\t%s\n", isVariadic ? "1:0:0" : "", getFnAttributes(context, id).getAsString(false).c_str());
  }

  std::ifstream builtins(words[1]);
  for (std::string prefix, name; builtins >> prefix >> name;)
    if (unsigned id = getIntrinsicForClangBuiltin(prefix.c_str(), name)) print({"builtin", name, getBaseName(id)});
}
