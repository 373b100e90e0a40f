// Prints the option table inside libclang-cpp, one option a line. Follows llvm/Option/OptTable.h.
#include "llvm.h"

using llvm::ArrayRef;
using llvm::StringRef;

struct Option {
#if RELEASE < 20
  ArrayRef<StringRef> prefixes;
  StringRef spelling;
#else
  unsigned prefixes, spelling;
#endif
  const char *help;
  const void *help_variants[2];
  const char *placeholder;
  unsigned id;
  unsigned char kind, value_count;
  unsigned flags, visibility;
  unsigned short group, alias;
  const char *alias_values, *values;
#if RELEASE >= 22
  unsigned subcommands;
#endif
};

struct Table {
  const void *vtable;
#if RELEASE >= 20
  const StringRef *strings;
  ArrayRef<unsigned> prefixes;
#endif
  ArrayRef<Option> options;
};

namespace clang {
#if RELEASE < 22
namespace driver {
const Table &getDriverOptTable();
}
using namespace driver;
#else
const Table &getDriverOptTable();
#endif
}

static const Table &table = clang::getDriverOptTable();

#if RELEASE < 20
static std::string text(StringRef text) { return text; }
static ArrayRef<StringRef> prefixesOf(const Option &option) { return option.prefixes; }
#else
static std::string text(unsigned offset) { return table.strings->data + offset; }
static ArrayRef<unsigned> prefixesOf(const Option &option) {
  const unsigned *count = table.prefixes.data + option.prefixes;
  return {count + 1, *count};
}
#endif

static std::string spellingOf(unsigned id) { return id ? text(table.options.data[id - 1].spelling) : ""; }

int main() {
  using std::to_string;
  for (const Option &option : table.options) {
    std::vector<std::string> prefixes, aliasValues;
    for (auto prefix : prefixesOf(option)) prefixes.push_back(text(prefix));
    for (const char *value = option.alias_values; value && *value; value += std::strlen(value) + 1)
      aliasValues.push_back(value);
    print({text(option.spelling), joined(prefixes), to_string(option.kind), to_string(option.value_count),
           to_string(option.flags), to_string(option.visibility), spellingOf(option.group), spellingOf(option.alias),
           joined(aliasValues, ","), option.values ? option.values : ""});
  }
}
