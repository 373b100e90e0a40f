// Runs clang's driver on each line of a file, in one process, and prints its diagnostics. After each
// line's come `=`, the words that it would hand to the front end, and a newline.
// Follows clang/Frontend/Utils.h.
#include <fstream>
#include <iterator>
#include <sstream>
#include <unistd.h>

#include "llvm.h"

namespace clang {
struct CreateInvocationOptions {
  void *diagnostics = nullptr, *file_system = nullptr;
  bool recover = false, probe_precompiled = false;
  std::vector<std::string> *front_end_words;
  ~CreateInvocationOptions() {}
};
struct CompilerInvocation;
// Stands for the owning pointer. Only the headers know how to free it, so the caller limits the lines.
struct Owner {
  CompilerInvocation *invocation;
  ~Owner() {}
};
Owner createInvocation(llvm::ArrayRef<const char *>, CreateInvocationOptions);
}

int main(int, char **arguments) {
  dup2(STDOUT_FILENO, STDERR_FILENO);
  std::ifstream lines(arguments[1]);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream stream(line);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    std::vector<const char *> pointers;
    for (const std::string &word : words) pointers.push_back(word.c_str());

    std::vector<std::string> front_end_words;
    clang::CreateInvocationOptions options;
    options.front_end_words = &front_end_words;
    clang::createInvocation({pointers.data(), pointers.size()}, options);
    std::printf("=");
    for (const std::string &word : front_end_words) std::printf(" %s", word.c_str());
    std::puts("");
    std::fflush(stdout);
  }
}
