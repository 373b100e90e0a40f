// The types with which a probe creates one of clang's targets.
#pragma once
#include <memory>

#include "llvm.h"

namespace clang {
// A real one is needed only to report an invalid triple.
struct DiagnosticsEngine {
  uint64_t untouched;
};
struct TargetOptions {
  std::string triple;
  char others[4096] = {};
};
struct TargetInfo {
  virtual ~TargetInfo();
#if RELEASE < 21
  static TargetInfo *CreateTargetInfo(DiagnosticsEngine &, const std::shared_ptr<TargetOptions> &);
#else
  static TargetInfo *CreateTargetInfo(DiagnosticsEngine &, TargetOptions &);
#endif
};
} // namespace clang
